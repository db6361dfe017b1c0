/** Keeps the browser's script small: one file that every page shares, and little else for each. */
import fs from "node:fs";
import path from "node:path";
import type { Plugin, Rollup } from "vite";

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
];

const ICON_INDEX = path.resolve("node_modules/lucide-react/dist/esm/lucide-react.mjs");
const ICON_IMPORT = /import \{([^}]+)\} from "lucide-react";/g;

export const CLIENT_OUTPUT: Rollup.OutputOptions = {
  // Left alone, Rollup splits the shell into some thirty files, which compress badly.
  manualChunks: (id) => (SHELL_MODULES.some((module) => id.endsWith(module)) ? "shell" : undefined),
  // Every page loads Remix's manifest, which names every file.
  entryFileNames: "assets/[hash].js",
  chunkFileNames: "assets/[hash].js",
};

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
