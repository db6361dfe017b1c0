import { fileURLToPath } from "node:url";
import { vitePlugin as remix } from "@remix-run/dev";
import tailwindcss from "@tailwindcss/vite";
import { defineConfig } from "vite";
import { remixModes } from "./app/internals/remix/modes";
import remixConfig from "./remix.config.js";
import { asciiServerSource } from "./scripts/ascii-source";
import {
  CLIENT_OUTPUT,
  directIconImports,
  lightIcons,
  writeShortManifest,
} from "./scripts/client-chunks";
import { writeCompressedCopies } from "./scripts/compressed-copies";

/**
 * npm ignores `overrides` when Hourbank is installed as a package, and Remix would then load an
 * older router than ours. So the server holds its own copy of the router and of all that shares
 * its contexts, with the packages that only they need.
 */
const ROUTER_PACKAGES = [
  "@remix-run/react",
  "@remix-run/router",
  "@remix-validated-form/with-zod",
  "react-router",
  "react-router-dom",
  "remix-validated-form",
  "lodash.get",
  "nanoid",
  "remeda",
  "tiny-invariant",
  "turbo-stream",
  "use-sync-external-store",
  "zustand",
];

/** To import these, Node would read their development builds too, and keep the text. */
const REACT_PACKAGES = ["react", "react-dom", "scheduler"];

export default defineConfig(({ command, isSsrBuild }) => ({
  plugins: [
    tailwindcss(),
    remix({
      ...remixConfig,
      async buildEnd({ remixConfig: { buildDirectory } }) {
        writeShortManifest(buildDirectory);
        await writeCompressedCopies(buildDirectory);
      },
    }),
    directIconImports(),
    lightIcons(),
    asciiServerSource(),
  ],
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
      "punycode.js",
      "react-dom",
      "react-router",
      "remix-validated-form",
      "zod",
    ],
  },
  // The icons are bundled so that the server loads those in use and not the whole set.
  ssr: {
    noExternal: [
      "lucide-react",
      ...(command === "build" ? [...ROUTER_PACKAGES, ...REACT_PACKAGES] : []),
    ],
  },
  // The router would otherwise read the environment, which is slow, for each link of a page.
  define:
    command === "build"
      ? { ...remixModes(remixConfig), "process.env.NODE_ENV": '"production"' }
      : {},
  // Each licence notice once a file, rather than once an icon.
  esbuild: { legalComments: "eof" },
  build: {
    target: "es2022",
    // Slower than the default, and worth it for the script that every visitor loads.
    minify: isSsrBuild ? false : "terser",
    terserOptions: { compress: { passes: 2 } },
    reportCompressedSize: false,
    // remix-serve imports the build under a query string, so a second chunk that imported it
    // back would get its own copy of every module, database connection included.
    rollupOptions: {
      output: isSsrBuild ? { inlineDynamicImports: true } : CLIENT_OUTPUT,
    },
  },
}));
