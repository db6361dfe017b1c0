import { fileURLToPath } from "node:url";
import { vitePlugin as remix } from "@remix-run/dev";
import { defineConfig } from "vite";

const fromHere = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  plugins: [remix({ appDirectory: ".", buildDirectory: fromHere("../../../build/empty-app") })],
  resolve: { alias: { "~": fromHere("../../../app") } },
  build: { target: "es2022" },
});
