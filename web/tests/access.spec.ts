import type { Page } from "@playwright/test";
import { addSqliteSource, button, expect, expectAccessible, graphql, link, loaded, test } from "./support/fixtures";

test.use({ catalog: "team" });
test.describe.configure({ mode: "serial" });

const PASSWORD = "a long enough phrase";

async function signIn(page: Page, name: string, password = PASSWORD) {
  const form = page.locator("form", { has: button(page, "Sign in") });
  await form.getByLabel("Name").fill(name);
  await form.getByLabel("Password").fill(password);
  await button(page, "Sign in").click();
}

async function addUser(page: Page, name: string) {
  await button(page, "New user").click();
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(PASSWORD);
  await button(page, "Save").click();
}

test("the first user turns sign-in on, and manages users, tokens, secrets and depots", async ({ page, server }) => {
  await page.goto("/");
  await addSqliteSource(
    page,
    "shop",
    server.sqlite("shop.db", "create table orders (id integer); create view recent as select id from orders"),
  );
  await page.goto("/settings/users");
  await addUser(page, "ada");
  await signIn(page, "ada");
  await addUser(page, "vic");
  await expect(page.getByRole("row", { name: "vic" })).toContainText("Viewer");

  await link(page, "Tokens").click();
  await button(page, "New token").click();
  await page.getByLabel("Name").fill("reports");
  await button(page, "Create").click();
  const headers = {
    Authorization: `Bearer ${await page.getByRole("status").locator("code").innerText()}`,
    "Content-Type": "application/json",
  };
  const ask = () =>
    fetch(`${server.url}/graphql`, { method: "POST", headers, body: JSON.stringify({ query: "{ viewer { role } }" }) });
  expect((await ask()).status).toBe(200);
  await button(page, "Revoke").click();
  await button(page.getByRole("dialog"), "Revoke").click();
  await expect(page.getByText("No tokens yet")).toBeVisible();
  expect((await ask()).status).toBe(401);

  await link(page, "Secrets").click();
  await button(page, "New secret").click();
  await page.getByLabel("Name").fill("warehouse-login");
  await page.getByRole("combobox", { name: "Key" }).fill("password");
  await page.getByLabel("Value").fill("hunter2");
  await button(page, "Save").click();
  await expect(page.getByRole("row", { name: "warehouse-login" })).toContainText("password");
  await link(page, "Depots").click();
  await link(page, "New depot").click();
  await button(page, "Apply").click();
  await expect(page.getByRole("row", { name: "warehouse" })).toContainText("Read and write");
});

test("a viewer reads everything and can edit nothing", async ({ page }) => {
  await page.goto("/datasets/shop.orders");
  await signIn(page, "vic", "not the phrase");
  await expect(page.getByRole("alert")).toBeVisible();
  await expectAccessible(page);
  await signIn(page, "vic");
  await expect(page.getByRole("heading", { name: "orders" })).toBeVisible();

  for (const path of [
    "/datasets/shop.orders?column=shop.orders.id",
    "/datasets/shop.orders/lineage",
    "/glossary",
    "/sources/view/shop",
    "/pipelines/view/shop",
    "/settings/csv",
  ]) {
    await page.goto(path);
    await loaded(page);
    await expect(
      page.locator(":is(button, a)", { hasText: /^\s*(Edit|Add|New|Delete|Run now|Crawl now|Load|Choose)\b/ }),
    ).toHaveCount(0);
    await expect(page.getByLabel(/^(Add|Remove) /)).toHaveCount(0);
  }
  const { errors } = await graphql(
    page,
    `
      mutation {
        setDescription(fqn: "shop.orders", description: "x") {
          id
        }
      }
    `,
  );
  expect(errors?.[0]?.extensions.code).toBe("FORBIDDEN");
  await page.goto("/settings/users");
  await expect(page.getByText("This needs the role admin")).toBeVisible();

  await button(page, "vic").click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in to Cairn" })).toBeVisible();
});

test("a draft outlasts the end of a session", async ({ page, context }) => {
  await page.goto("/datasets/shop.orders");
  await signIn(page, "ada");
  await button(page, "Edit description").click();
  await page.getByLabel("description").fill("Written slowly");
  await context.clearCookies();
  await button(page, "Save").click();
  await signIn(page, "ada");
  await button(page, "Save").click();
  await expect(page.getByRole("paragraph").getByText("Written slowly")).toBeVisible();
});
