import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the page be served from any folder.
  base: "./",
  build: { license: { fileName: "licenses.md" } },
  server: { fs: { allow: [".", "../../docs/examples"] } },
});
