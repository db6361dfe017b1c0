import { fileURLToPath } from "node:url";
import { vitePlugin as remix } from "@remix-run/dev";
import tailwindcss from "@tailwindcss/vite";
import { defineConfig } from "vite";
import remixConfig from "./remix.config.js";
import { CLIENT_OUTPUT, directIconImports } from "./scripts/client-chunks";

export default defineConfig(({ isSsrBuild }) => ({
  plugins: [tailwindcss(), remix(remixConfig), directIconImports()],
  resolve: { alias: { "~": fileURLToPath(new URL("app", import.meta.url)) } },
  server: { port: Number(process.env.PORT ?? 3000), strictPort: true },
  // Left to find these itself, the dev server also picks up the server's native modules, and fails.
  optimizeDeps: {
    noDiscovery: true,
    include: [
      "@remix-validated-form/with-zod",
      "clsx",
      "d3-scale",
      "lucide-react",
      "luxon",
      "react-dom",
      "react-router",
      "remix-validated-form",
      "zod",
    ],
  },
  // Bundled, so that the server loads the icons in use and not the whole set.
  ssr: { noExternal: ["lucide-react"] },
  // Each licence notice once a file, rather than once an icon.
  esbuild: { legalComments: "eof" },
  build: {
    target: "es2022",
    reportCompressedSize: false,
    // remix-serve imports the build under a query string, so a second chunk that imported it
    // back would get its own copy of every module, database connection included.
    rollupOptions: {
      output: isSsrBuild ? { inlineDynamicImports: true } : CLIENT_OUTPUT,
    },
  },
}));
