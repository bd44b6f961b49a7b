import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim();

export default defineConfig({
  testDir: "tests",
  projects: [
    { name: "test", testMatch: "*.spec.ts" },
    { name: "measure", testMatch: "measure.ts" },
  ],
  workers: 1,
  reporter: "list",
  timeout: 300_000,
  expect: { timeout: 120_000 },
  use: {
    // A folder, since the page must not need the root of a site.
    baseURL: "http://127.0.0.1:4179/some/folder/",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: { executablePath, args: ["--disable-quic", "--disable-gpu"] },
  },
  webServer: {
    command: "vite preview --host 127.0.0.1 --port 4179 --strictPort --base /some/folder/",
    port: 4179,
  },
});
