import { readFileSync } from "node:fs";
import { button, DEMO, expect, expectAccessible, link, test } from "./support/fixtures";

test("the keyboard leads from search to a dataset, and a click to a column's whole lineage", async ({ page }) => {
  await page.goto("/");
  await expect(page.getByRole("region", { name: "Most read" })).toContainText("fact_sales");
  await page.keyboard.press("/");
  await page.keyboard.type("mart.dim_cust");
  await expect(page.getByRole("option").first()).toContainText("dim_customer");
  await expectAccessible(page);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row", { name: /^email/ })).toContainText("pii.email");

  await link(page, "Lineage").click();
  const box = (name: string) => page.getByRole("group", { name: `demo.warehouse.${name}`, exact: true });
  await expect(box("staging.stg_customers")).toBeVisible();
  await expect(box("raw.customers")).toBeHidden();
  await button(box("mart.dim_customer"), "email").click();
  for (const name of ["raw.customers", "staging.stg_customers", "mart.customer_lifetime_value"]) {
    await expect(box(name).getByRole("button", { pressed: true })).toHaveText("email");
  }

  await page.getByRole("button", { name: /^Evidence for \S+raw.customers.email/ }).click();
  await page.reload();
  await expect(page.getByRole("complementary", { name: "Evidence" })).toContainText("View SQL");
  await expectAccessible(page);
});

test("the graph opens a hop at a time, and links are added and removed by hand", async ({ page }) => {
  await page.goto(`${DEMO}.mart.fact_sales/lineage`);
  const expander = page.getByRole("button", { name: /upstream of stg_products$/ });
  await expander.click();
  await expect(link(page, "suppliers")).toBeVisible();
  await expander.click();
  await expect(link(page, "suppliers")).toBeHidden();

  await button(page, "Add a link").click();
  await page.getByRole("combobox", { name: "Data comes from" }).fill("raw.stores");
  await page.getByRole("option", { name: "demo.warehouse.raw.stores", exact: true }).click();
  await page.getByLabel("Note").fill("Pasted in from a sheet");
  await button(page, "Add link").click();
  await page.getByRole("button", { name: /^Evidence for \S+raw.stores to/ }).click();
  await expect(page.getByRole("complementary")).toContainText("Pasted in from a sheet");
  await button(page, "Remove link").click();
  await button(page.getByRole("dialog"), "Remove link").click();
  await expect(link(page, "stores")).toBeHidden();
});

test("facets narrow a search and live in its address", async ({ page }) => {
  await page.goto("/search?q=customer");
  await page.getByRole("checkbox", { name: "View", exact: true }).click();
  await expect(page).toHaveURL(/kind%3Aview/);
  await expect(link(page, "dim_customer")).toBeHidden();
  await expect(link(page, "stg_customers").locator("mark")).toHaveText("customers");
  await page.goBack();
  await expect(link(page, "dim_customer")).toBeVisible();
});

test("a nested field stands under its column, and has a page of its own", async ({ page }) => {
  await page.goto(`${DEMO}.raw.products?filter=weight`);
  await link(page, "packaging.weight_grams").click();
  await expect(page.getByRole("dialog", { name: "weight_grams" })).toContainText("INTEGER");
});

test("a column's impact is listed and exported", async ({ page }) => {
  await page.goto(`${DEMO}.raw.customers`);
  await link(page, "email").click();
  await link(page, "See impact").click();
  await expect(page.getByRole("row", { name: /^Column recipient/ })).toContainText("Takes its values");
  const download = page.waitForEvent("download");
  await button(page, "Export CSV").click();
  expect(readFileSync(await (await download).path(), "utf8")).toContain("mart.campaign_audience.recipient");
});

test("a sensitive tag shows its evidence, and is rejected and restored", async ({ page }) => {
  await page.goto(`${DEMO}.raw.customers`);
  await link(page, "phone").click();
  const drawer = page.getByRole("dialog");
  await expect(drawer).toContainText("telephone numbers");
  await button(drawer, "Reject").click();
  await expect(link(drawer, "pii.phone")).toHaveCount(0);
  await button(drawer, "Restore").click();
  await expect(drawer).toContainText("Confirmed");
});

test("a glossary term finds the dataset that it is linked to", async ({ page }) => {
  await page.goto("/glossary");
  await button(page, "New term").click();
  await page.getByLabel("Name").fill("Takings / day");
  await page.getByLabel("Definition").fill("Money **after** refunds");
  await button(page, "Create").click();
  await expect(page.locator("strong")).toHaveText("after");
  await expectAccessible(page);

  await page.goto(`${DEMO}.mart.daily_revenue`);
  await button(page, "Add term").click();
  await page.getByRole("option", { name: "Takings / day" }).click();
  await expect(link(page, "Takings / day")).toBeVisible();
  await page.goto("/search?q=takings");
  await expect(link(page, "daily_revenue")).toBeVisible();
  await link(page, "Takings / day").click();
  await expect(page.getByRole("region", { name: "Linked assets" })).toContainText("daily_revenue");
});

test("descriptions go out as CSV and come back", async ({ page }) => {
  await page.goto("/settings/csv");
  const download = page.waitForEvent("download");
  await button(page, "Export CSV").click();
  const csv = readFileSync(await (await download).path(), "utf8").replace(
    'raw.stores","TABLE",""',
    'raw.stores","TABLE","Läden"',
  );
  const choose = (buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "edited.csv", mimeType: "text/csv", buffer });

  await choose(Buffer.from(csv.slice(1), "latin1"));
  await expect(page.getByRole("alert")).toContainText("is not UTF-8");
  await choose(Buffer.from(csv));
  await expect(page.getByText("1 row would change")).toBeVisible();
  await button(page, "Import").click();
  await expect(page.getByText("Imported 1 row.")).toBeVisible();
  await page.goto(`${DEMO}.raw.stores`);
  await expect(page.getByText("Läden")).toBeVisible();
});
