import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "../../web/node_modules/@playwright/test/index.mjs";
import { launchOptions } from "../../web/tests/support/chromium.js";

const CAIRN = process.env.CAIRN_COMMAND ?? join(import.meta.dirname, "../../bin/cairn");
const WARM_UPS = 3;
const ROUNDS = 11;
const MOST_RATIO = 2;
const MOST_SCRIPT_BYTES = 300_000;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const table = (name, columns) => `create table ${name} (${times(columns, (index) => `c${index} text`).join()});`;
const hub = (name, views) =>
  table(name, 10) + times(views, (index) => `create view ${name}_${index} as select c0 from ${name};`).join("");
const SQL = `begin; ${table("narrow", 10)} ${table("wide", 2000)} ${hub("quiet", 3)} ${hub("busy", 5000)} commit;`;

const CASES = [
  { what: "2,000 columns against 10", small: "narrow", large: "wide", tab: "", drawn: "tbody tr" },
  {
    what: "5,000 dependants against 3",
    small: "quiet",
    large: "busy",
    tab: "/lineage",
    drawn: "[aria-label^='Evidence for']",
  },
];

/** Runs in the page, and gives the time at which the element has been painted. */
function paintedAt(selector) {
  return new Promise(function look(resolve, reject) {
    if (performance.now() > 60_000) return reject(new Error(`${location.pathname} never showed ${selector}`));
    requestAnimationFrame(() =>
      document.querySelector(selector) ? setTimeout(() => resolve(performance.now())) : look(resolve, reject),
    );
  });
}

const WAYS = {
  async "from its address"(page, path, drawn) {
    await page.goto(path, { waitUntil: "commit" });
    return page.evaluate(paintedAt, drawn);
  },
  // A dataset of the same kind has loaded the scripts, so this leaves only the data and the drawing.
  async "within the portal"(page, path, drawn, tab) {
    await WAYS["from its address"](page, `/datasets/bench.quiet_0${tab}`, drawn);
    await page.getByRole("link", { name: "Glossary" }).click();
    await page.getByText("No terms yet").waitFor();
    const start = await page.evaluate((to) => (history.pushState(null, "", to), performance.now()), path);
    return (await page.evaluate(paintedAt, drawn)) - start;
  },
};

const median = (values) => values.slice(WARM_UPS).sort((a, b) => a - b)[Math.floor(ROUNDS / 2)];

async function compare(page) {
  let met = true;
  for (const { what, small, large, tab, drawn } of CASES) {
    for (const [way, open] of Object.entries(WAYS)) {
      const millis = { [small]: [], [large]: [] };
      for (const name of times(WARM_UPS + ROUNDS, () => [small, large]).flat()) {
        millis[name].push(await open(page, `/datasets/bench.${name}${tab}`, drawn, tab));
      }
      const [few, many] = [median(millis[small]), median(millis[large])];
      console.log(
        `${what}, ${way}: ${many.toFixed(0)} ms against ${few.toFixed(0)} ms, ${(many / few).toFixed(2)} times`,
      );
      met &&= many / few <= MOST_RATIO;
    }
  }
  return met;
}

async function weigh(page) {
  await page.goto("/", { waitUntil: "networkidle" });
  const bytes = await page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .reduce((sum, { name, encodedBodySize }) => sum + (name.endsWith(".js") ? encodedBodySize : 0), 0),
  );
  console.log(`Script on the first page, as sent: ${(bytes / 1000).toFixed(0)} kB`);
  return bytes < MOST_SCRIPT_BYTES;
}

const folder = mkdtempSync(join(tmpdir(), "cairn-bench-"));
const env = { ...process.env, CAIRN_HOME: join(folder, "home"), CAIRN_STORE: undefined };
let server, browser;
try {
  execFileSync("sqlite3", [join(folder, "bench.db")], { input: SQL });
  execFileSync(CAIRN, ["crawl", `sqlite://${folder}/bench.db`, "--name", "bench"], {
    env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  server = spawn(CAIRN, ["serve", "--port", "0"], { env, stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(server.stdout), "line");
  browser = await chromium.launch(launchOptions());
  const page = await browser.newPage({ baseURL: line.split(" ").at(-1) });
  process.exitCode = [await weigh(page), await compare(page)].every(Boolean) ? 0 : 1;
} finally {
  await browser?.close();
  if (server?.kill()) await once(server, "exit");
  rmSync(folder, { recursive: true });
}
