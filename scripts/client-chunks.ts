/** Keeps the browser's script small: one file that every page shares, and little else for each. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { Plugin, Rollup } from "vite";
import { shortManifestName, withoutBranch } from "../app/internals/remix/short-manifest";
import { PANEL_ROUTE } from "../app/web/shared/panel-route";

/** With all that they import, React and Remix included, these make the file that every page loads. */
const SHELL_MODULES = [
  "app/ui/marketing/public-shell.tsx",
  "app/ui/marketing/page-hero.tsx",
  "app/ui/shell/error-page.tsx",
  "app/ui/kit/toast.tsx",
  "app/ui/shell/test-mode-banner.tsx",
  "app/ui/shell/test-mode-switch.tsx",
  "app/ui/shop/payment-banner.tsx",
  "app/web/shared/meta.ts",
  // The shop shares these with the portal and the panel. Each would be a file larger than its icon.
  "icons/arrow-left.mjs",
  "icons/file-text.mjs",
  // The same goes for these, each of which would cost the home page a request.
  "icons/arrow-up.mjs",
  "app/ui/marketing/dial.tsx",
  "app/ui/marketing/services-menu-link.tsx",
];

const ICON_INDEX = path.resolve("node_modules/lucide-react/dist/esm/lucide-react.mjs");
const ICON_IMPORT = /import \{([^}]+)\} from "lucide-react";/g;
const CREATE_ICON = path.resolve("app/ui/kit/create-icon.tsx");

/** Too large to load on a page that has no use for them. */
const HEAVY_PACKAGE = /node_modules\/(luxon|zod|d3-scale|punycode\.js)\//;

function reachedFrom(id: string, next: (id: string) => readonly string[]): string[] {
  const reached = new Set([id]);
  for (const module of reached) for (const other of next(module)) reached.add(other);
  return [...reached];
}

/** Each public page is an audience of its own. The portal is one, and so is the panel. */
function audienceOf(entry: string): string {
  return /routes\/(admin(?!_)|consultant)/.exec(entry)?.[1] ?? entry;
}

/**
 * Left alone, Rollup makes a file for every set of routes that share a module. Those compress
 * badly, and each is named in the manifest for every route that needs it. So what several routes
 * share is filed by audience instead.
 */
function chunkOf(id: string, { getModuleInfo }: Rollup.ManualChunkMeta): string | undefined {
  const users = reachedFrom(id, (module) => getModuleInfo(module)?.importers ?? []);
  if (users.some((user) => SHELL_MODULES.some((module) => user.endsWith(module)))) return "shell";

  const entries = users.filter((user) => getModuleInfo(user)?.isEntry);
  if (entries.length < 2) return undefined;
  const needs = reachedFrom(id, (module) => getModuleInfo(module)?.importedIds ?? []);
  const packages = needs.flatMap((module) => HEAVY_PACKAGE.exec(module)?.[1] ?? []);
  const traits = new Set([...entries.map(audienceOf), ...packages]);
  return createHash("sha256")
    .update([...traits].sort().join())
    .digest("hex")
    .slice(0, 12);
}

export const CLIENT_OUTPUT: Rollup.OutputOptions = {
  manualChunks: chunkOf,
  // Every page loads Remix's manifest, which names every file.
  entryFileNames: "assets/[hash:7].js",
  chunkFileNames: "assets/[hash:7].js",
};

/** Writes, beside Remix's manifest, the one that pages outside the admin panel load. */
export function writeShortManifest(buildDirectory: string): void {
  const folder = path.join(buildDirectory, "client/assets");
  const name = fs.readdirSync(folder).find((file) => file.startsWith("manifest-"));
  if (!name) throw new Error(`Remix wrote no manifest to ${folder}.`);
  const script = fs.readFileSync(path.join(folder, name), "utf8");
  fs.writeFileSync(
    path.join(folder, shortManifestName(name)),
    withoutBranch(script, PANEL_ROUTE.id),
  );
}

function readIconFiles(): Map<string, string> {
  const files = new Map<string, string>();
  const index = fs.readFileSync(ICON_INDEX, "utf8");
  for (const [, names = "", file = ""] of index.matchAll(/^export \{(.+)\} from '(.+)';$/gm)) {
    for (const [, name = ""] of names.matchAll(/default as (\w+)/g)) {
      files.set(name, path.resolve(path.dirname(ICON_INDEX), file));
    }
  }
  return files;
}

/** Imports each icon from its own file. Through the index, every icon in use joins the shell. */
export function directIconImports(): Plugin {
  const files = readIconFiles();

  function importIcon(specifier: string): string {
    const [name = "", localName = name] = specifier.split(" as ");
    const file = files.get(name);
    if (!file) throw new Error(`lucide-react has no icon named ${name}.`);
    return `import ${localName} from ${JSON.stringify(file)};`;
  }

  return {
    name: "direct-icon-imports",
    apply: "build",
    transform: (code) =>
      code.replace(ICON_IMPORT, (_statement, list: string) => {
        const specifiers = list.split(",").map((specifier) => specifier.trim());
        return specifiers.filter(Boolean).map(importIcon).join("");
      }),
  };
}

/** Has Lucide's icon files make their components with our own, lighter function. */
export function lightIcons(): Plugin {
  return {
    name: "light-icons",
    apply: "build",
    enforce: "pre",
    resolveId: (source) => (source === "../createLucideIcon.mjs" ? CREATE_ICON : null),
  };
}
