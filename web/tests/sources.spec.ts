import { addSqliteSource, button, crawl, expect, expectAccessible, graphql, link, test } from "./support/fixtures";

test.use({ catalog: "sources" });
test.describe.configure({ mode: "serial" });

const MARKUP = "<img src=x onerror=alert(1)> 50%/a;b";
const numbered = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index));

test("an empty catalog leads into adding a source", async ({ page, server }) => {
  const path = server.sqlite(
    "my shop.db",
    `create table orders (id integer primary key, total real);
     create table wide (${numbered(300, (index) => `c${index} text`).join()});
     create view "${MARKUP}" as select id as "<b>id</b>" from orders;
     ${numbered(30, (index) => `create view slice_${index} as select c0 from wide;`).join("")}`,
  );
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Add your first source" })).toBeVisible();
  await page.locator("label", { hasText: "SQLite" }).click();
  await page.getByLabel("Path on the server").fill(`${path}.missing`);
  await button(page, "Test connection").click();
  await expect(page.getByRole("alert")).toContainText("my shop.db.missing");
  await page.getByLabel("Path on the server").fill(path);
  await button(page, "Test connection").click();
  await expect(page.getByText("Connected to sqlite")).toBeVisible();

  await addSqliteSource(page, "shop", path);
  await link(page, "Browse 33 datasets").click();
  await expect(link(page.getByRole("table"), "orders")).toBeVisible();
});

test("an edit survives a crawl that changes the table", async ({ page, server }) => {
  await page.goto("/datasets/shop.orders");
  await button(page, "Edit description").click();
  await page.getByLabel("description").fill("One row for each **paid** order.");
  await page.keyboard.press("Control+Enter");
  await expect(page.locator("strong")).toHaveText("paid");
  for (const [what, name] of [
    ["owner", "Ann Lee"],
    ["tag", "gold"],
  ] as const) {
    await button(page, `Add ${what}`).click();
    await page.keyboard.type(name);
    await page.keyboard.press("Enter");
    await expect(link(page, name)).toBeVisible();
  }

  server.sqlite("my shop.db", "alter table orders add column paid_on date");
  await page.goto("/sources/view/shop");
  await crawl(page);
  await page.goto("/datasets/shop.orders");
  await expect(link(page, "paid_on")).toBeVisible();
  await expect(page.locator("strong")).toHaveText("paid");
  await expect(link(page, "Ann Lee")).toBeVisible();
  await expect(link(page, "gold")).toBeVisible();
  await link(page, "History").click();
  await expect(page.getByRole("row", { name: "paid_on" })).toContainText("Added");
  await expectAccessible(page);
});

test("neither side of a clash of edits is lost", async ({ page }) => {
  await page.goto("/datasets/shop.wide");
  await button(page, "Edit description").click();
  await page.getByLabel("description").fill("Mine");
  await graphql(
    page,
    `
      mutation {
        setDescription(fqn: "shop.wide", description: "Theirs") {
          id
        }
      }
    `,
  );
  await button(page, "Save").click();
  await expect(page.getByText("It now reads: Theirs")).toBeVisible();
  await button(page, "Replace theirs").click();
  await expect(page.getByRole("paragraph").getByText("Mine")).toBeVisible();
});

test("names, SQL and descriptions that look like markup stay text", async ({ page }) => {
  await page.goto("/search?q=onerror");
  await link(page, MARKUP).click();
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(MARKUP);
  await expect(link(page, "<b>id</b>")).toBeVisible();
  await button(page, "Edit description").click();
  await page.getByLabel("description").fill("<i>tag</i> ![chart](/chart.png) [run](javascript:alert(1))");
  await button(page, "Save").click();
  await expect(link(page, "chart")).toBeVisible();
  await expect(page.getByText("<i>tag</i>")).toBeVisible();
  await expect(page.locator("main :is(img, i, b, [href^=javascript])")).toHaveCount(0);
  await link(page, "Definition").click();
  await expect(page.locator("pre")).toContainText('"<b>id</b>"');
});

test("many columns come in pages, and many dependants as a count", async ({ page }) => {
  await page.goto("/datasets/shop.wide");
  await expect(page.getByRole("heading", { name: "300 columns" })).toBeVisible();
  await expect(link(page, "c299")).toBeHidden();
  await page.getByLabel("Filter columns").pressSequentially("c299");
  await expect(link(page, "c299")).toBeVisible();

  await link(page, "Lineage").click();
  await button(page, "22 more downstream").click();
  await expect(button(page, "14 more downstream")).toBeVisible();
  await link(page, "Impact").click();
  await expect(page.getByRole("status")).toContainText("Cairn could not see");
});

test("filters are changed, and a held retirement waits to be confirmed", async ({ page, server }) => {
  server.sqlite("my shop.db", numbered(30, (index) => `drop view slice_${index};`).join(""));
  await page.goto("/sources/view/shop");
  await button(page, "Depth and filters").click();
  await page.getByLabel("Exclude tables").fill("slice_29");
  await expectAccessible(page);
  await button(page, "Save").click();
  await expect(page.getByText("not slice_29")).toBeVisible();
  await expect(button(page, "Depth and filters")).toBeFocused();

  await crawl(page, "Held");
  await expect(link(page, "Browse 33 datasets")).toBeVisible();
  await link(page, "Home").click();
  await page.getByRole("region", { name: "Needs attention" }).locator("a[href^='/runs/']").click();
  await button(page, "Confirm and run").click();
  await button(page.getByRole("dialog"), "Confirm and run").click();
  await expect(button(page, "Run again")).toBeVisible();
  await page.goto("/sources/view/shop");
  await expect(link(page, "Browse 4 datasets")).toBeVisible();
});

test("deep crawls add up to trends", async ({ page, server }) => {
  await page.goto("/sources/new");
  await page.getByRole("radio", { name: "Deep" }).check();
  await addSqliteSource(
    page,
    "tides",
    server.sqlite("tides.db", "create table heights (cm integer); insert into heights values (1), (2)"),
  );
  server.sqlite("tides.db", "insert into heights values (3), (null)");
  await crawl(page);
  await page.goto("/datasets/tides.heights/profile");
  await expect(page.getByRole("img", { name: "Rows at each profile" }).locator("[title$=': 4']")).toBeVisible();
  await link(page, "Overview").click();
  await expect(page.getByRole("row", { name: /^cm/ })).toContainText("25%");
  await link(page, "cm").click();
  await expect(page.getByRole("img", { name: "Nulls at each profile" })).toBeVisible();
});

test("a running crawl shows its log as it goes, and is cancelled and retried", async ({ page, server }) => {
  const endless =
    "create view endless as with recursive n(i) as (select 1 union all select i + 1 from n) select max(i) as top from n";
  const path = server.sqlite("slow.db", endless);
  await graphql(
    page,
    `
      mutation ($address: String!) {
        addSource(input: { address: $address, name: "slow", deep: true }) {
          id
        }
      }
    `,
    { address: `sqlite://${path}` },
  );
  await page.goto("/pipelines/view/slow");
  await button(page, "Run now").click();
  await expect(page.getByRole("log")).toContainText("lineage");
  await button(page, "Cancel run").click();
  await expect(button(page, "Retry")).toBeVisible();

  server.sqlite("slow.db", "drop view endless");
  await button(page, "Retry").click();
  await expect(button(page, "Run again")).toBeVisible();
});

test("a pipeline's mistakes show in place, and its schedule is built and read in words", async ({ page }) => {
  await page.goto("/pipelines/view/shop/definition");
  const editor = page.getByRole("textbox", { name: "YAML" });
  await editor.click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("description: [not, text]");
  await expect(page.getByRole("alert")).toContainText(/Line \d+: description/);
  await expect(page.locator(".cm-lintRange-error").first()).toContainText("description");
  await expect(button(page, "Apply")).toBeDisabled();
  await expectAccessible(page);
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Backspace");
  await page.keyboard.insertText("description: The till");
  await button(page, "Apply").click();
  await expect(page.getByText("Applied.")).toBeVisible();

  await link(page, "Overview").click();
  await button(page, "Add a schedule").click();
  await page.getByLabel("Repeat").selectOption("Weekly");
  await page.getByLabel("On", { exact: true }).selectOption("Friday");
  await expect(page.getByRole("dialog")).toContainText(/At 06:00, only on Friday.*Next: .*06:00/);
  await expectAccessible(page);
  await button(page, "Save schedule").click();
  await button(page, "Pause").click();
  await expect(page.getByRole("region", { name: "Schedule" })).toContainText(/only on Friday.*Paused/);
});
