import { test as base, expect, type Page } from "@playwright/test";
import axe from "axe-core";
import { type Server, startServer } from "./server";

export { expect };

export const DEMO = "/datasets/demo.warehouse";

/** Files that name the same catalog share its server. Any but the demo starts empty. */
export const test = base.extend<{ watchdog: undefined }, { catalog: string; server: Server }>({
  catalog: ["demo", { scope: "worker", option: true }],
  server: [
    async ({ catalog }, provide) => {
      const server = await startServer(catalog === "demo" ? "demo" : "serve");
      await provide(server);
      await server.stop();
    },
    { scope: "worker", timeout: 900_000 },
  ],
  baseURL: ({ server }, provide) => provide(server.url),
  // Every test also fails on a script error, on a breach of the content security policy, and on a call to another host.
  watchdog: [
    async ({ page, server }, provide) => {
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on(
        "console",
        (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
      );
      page.on("request", (request) => !request.url().includes(server.url) && faults.push(request.url()));
      await provide(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (page: Pick<Page, "getByRole">, name: string) => page.getByRole("button", { name, exact: true });

export const link = (page: Pick<Page, "getByRole">, name: string) => page.getByRole("link", { name, exact: true });

export async function graphql(page: Page, query: string, variables = {}) {
  const response = await page.request.post("/graphql", { data: { query, variables } });
  return (await response.json()) as { data?: unknown; errors?: { extensions: { code: string } }[] };
}

export async function loaded(page: Page) {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
}

export async function expectAccessible(page: Page) {
  await page.evaluate(axe.source);
  const violations = await page.evaluate(async () => {
    const results = await (window as unknown as { axe: typeof axe }).axe.run({ resultTypes: ["violations"] });
    return results.violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .map(({ id, nodes }) => `${id}: ${nodes[0]?.html ?? ""} ${nodes[0]?.failureSummary ?? ""}`);
  });
  expect.soft(violations, page.url()).toEqual([]);
}

export async function addSqliteSource(page: Page, name: string, path: string) {
  await page.locator("label", { hasText: "SQLite" }).click();
  await page.getByLabel("Path on the server").fill(path);
  await page.getByLabel("Source name").fill(name);
  await button(page, "Add and crawl").click();
  await expect(page.getByRole("heading", { name, level: 1 })).toBeVisible();
  await expect(page.getByRole("definition").getByText("Succeeded")).toBeVisible();
}

/** On a source's page: crawls it, and waits until that very run has ended as expected. */
export async function crawl(page: Page, outcome = "Succeeded") {
  const lastRun = page.getByRole("definition").locator("a[href^='/runs/']");
  const before = await lastRun.getAttribute("href");
  await button(page, "Crawl now").click();
  await expect(lastRun).not.toHaveAttribute("href", before ?? "");
  await expect(page.getByRole("definition").getByText(outcome)).toBeVisible();
}
