import path from "node:path";
import { vitePlugin as remix } from "@remix-run/dev";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [remix({ appDirectory: "scripts/bench/empty-app", buildDirectory: "build/empty-app" })],
  resolve: { alias: { "~": path.resolve("app") } },
  build: { target: "es2022" },
});
