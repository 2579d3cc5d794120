import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";

/** The machine's own Chromium: the one that CHROMIUM names, or the first on PATH. It is kept from calling home. */
export function launchOptions() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (executablePath === undefined) {
    throw new Error("Chromium was not found. Install it, or set CHROMIUM to its path.");
  }
  return {
    executablePath,
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  };
}
