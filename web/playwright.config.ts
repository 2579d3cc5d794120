import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/support/chromium.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "target/test-results",
  workers: 1,
  forbidOnly: true,
  timeout: 180_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    launchOptions: launchOptions(),
    actionTimeout: 20_000,
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
  },
});
