import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/e2e",
  reporter: "list",
  forbidOnly: true,
  // These need the real files, docs generators or Firefox, which `.ci/run` provides.
  grepInvert: process.env.ROBOTSMITH_SHARED ? undefined : /@ci/,
  fullyParallel: true,
  workers: 2,
  timeout: 45_000,
  expect: { timeout: 6_000 },
  use: {
    actionTimeout: 6_000,
    viewport: { width: 1360, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
});
