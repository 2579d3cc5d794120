import { button, DEMO, expect, expectAccessible, loaded, test } from "./support/fixtures";

const PAGES = [
  "/",
  "/search?q=customer",
  "/browse/demo.warehouse.mart",
  `${DEMO}.raw.customers`,
  `${DEMO}.raw.orders?column=demo.warehouse.raw.orders.order_id`,
  ...["lineage", "impact", "freshness", "profile", "usage", "history"].map((tab) => `${DEMO}.mart.fact_sales/${tab}`),
  `${DEMO}.mart.top_products/definition`,
  "/glossary",
  "/sensitive",
  "/sources",
  "/sources/new",
  "/sources/view/demo",
  "/pipelines",
  "/pipelines/new",
  "/pipelines/view/demo",
  "/runs/1",
  ...["depots", "secrets", "users", "tokens", "csv", "audit"].map((tab) => `/settings/${tab}`),
];

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 768],
] as const) {
  test(`every page passes axe and fits, ${colorScheme} at ${width} pixels`, async ({ page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    for (const path of PAGES) {
      await page.goto(path);
      await loaded(page);
      await expect.soft(page.getByRole("heading", { level: 1 }), path).not.toHaveText("Not found");
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), path).toBeLessThanOrEqual(width);
      await expectAccessible(page);
    }
  });
}

test("the first page loads under 300 kB of script, under a strict policy", async ({ page }) => {
  const response = await page.goto("/");
  await loaded(page);
  expect(response?.headers()["content-security-policy"]).toMatch(
    /^default-src 'none'; script-src 'self'; (?!.*unsafe)/,
  );
  const sizes = await page.evaluate(() =>
    (performance.getEntriesByType("resource") as PerformanceResourceTiming[])
      .filter(({ name }) => name.endsWith(".js"))
      .map(({ encodedBodySize }) => encodedBodySize),
  );
  expect(sizes).not.toEqual([]);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

test("a page says what is missing or out of reach, and recovers", async ({ page }) => {
  await page.goto(`${DEMO}.raw.nothing`);
  await expect(page.getByText("There is no dataset demo.warehouse.raw.nothing.")).toBeVisible();

  await page.route("/graphql", (route) => route.abort());
  await page.goto(`${DEMO}.raw.orders`);
  await expect(page.getByRole("alert")).toContainText("Cairn cannot be reached");
  await page.unroute("/graphql");
  await button(page, "Try again").click();
  await expect(page.getByRole("heading", { name: "orders" })).toBeVisible();
});
