import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/e2e",
  reporter: "list",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: Number(process.env.T??15_000) },
  use: {
    actionTimeout: Number(process.env.T??15_000),
    viewport: { width: 1360, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM || undefined },
  },
});
