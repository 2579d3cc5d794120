import { addSqliteSource, button, DEMO, expect, expectAccessible, link, test } from "./support/fixtures";

test("a load from a dataset's page is planned and run, and its lineage appears", async ({ page }) => {
  await page.goto(`${DEMO}.raw.suppliers`);
  await link(page, "Load this dataset").click();
  await expect(page.getByLabel("Pipeline name")).toHaveValue("suppliers-to-lake");
  await expect(page.getByRole("region", { name: "Why Cairn proposes this" })).toContainText("primary key");
  await page.getByRole("radio", { name: "Merge" }).check();
  await page.getByRole("combobox", { name: "Mask another column" }).click();
  await page.getByRole("option", { name: "company_name" }).click();
  await expectAccessible(page);
  await button(page, "Save and see the plan").click();

  await expect(page.getByRole("region", { name: "What the next run would do" })).toContainText(
    /Merge.*company_name: hash/,
  );
  await expectAccessible(page);
  await button(page, "Run now").click();
  await expect(page.getByRole("region", { name: "Receipt" })).toContainText(/Rows written[1-9]/);
  await expectAccessible(page);

  await page.goto(`${DEMO}.raw.suppliers/lineage`);
  await expect(link(page, "suppliers-to-lake")).toBeVisible();
  await button(page, "company_name").click();
  await page
    .getByRole("button", { name: /^Evidence for \S+ to lake\S+company_name/ })
    .last()
    .click();
  await expect(page.getByRole("complementary")).toContainText(/Masked.*A load that Cairn ran/);
});

test("a stale dataset says why, and is repaired", async ({ page, server }) => {
  await page.goto("/sources/new");
  await addSqliteSource(
    page,
    "till",
    server.sqlite("till.db", "create table sales (id integer primary key); insert into sales values (1)"),
  );
  await page.goto("/datasets/till.sales/load");
  await button(page, "Save and see the plan").click();
  await button(page, "Run now").click();
  await expect(page.getByRole("region", { name: "Receipt" })).toBeVisible();

  server.sqlite("till.db", "alter table sales rename to away");
  await button(page, "Run again").click();
  await expect(button(page, "Retry")).toBeVisible();
  await page.getByRole("link", { name: /^lake\./ }).click();
  await link(page, "Why is this stale?").click();
  await expect(page.getByRole("region", { name: "Why is this stale?" })).toContainText("sales-to-lake Failed");
  await expectAccessible(page);

  server.sqlite("till.db", "alter table away rename to sales");
  await button(page, "Rerun 1 load").click();
  await expect(page.getByText("Every load upstream is on time.")).toBeVisible();
});
