// Which folder may import from which, as ESLint's configuration.
import fs from "node:fs";

/**
 * The folders of `app/domain`, lowest first. A folder imports only from those before it, so an
 * operation that spans two subjects lives in the later one.
 */
const DOMAIN_FOLDERS = [
  "basics",
  "access",
  "submissions",
  "search",
  "events",
  "audit",
  "settings",
  "images",
  "brand",
  "catalog",
  "pages",
  "tax",
  "mail",
  "accounts",
  "leads",
  "ledger",
  "tickets",
  "documents",
  "orders",
  "discounts",
  "calendars",
  "sessions",
  "work",
  "scheduling",
  "intro-calls",
  "hand-over",
  "periods",
  "receivables",
  "payments",
  "refunds",
  "cards",
  "reconciliation",
  "invoice-editor",
  "delivery",
  "quotes",
  "retainers",
  "shop",
  "statements",
  "test-mode",
  "privacy",
  "reports",
  "clients",
  "catalog-editor",
  "transfer",
  "mail-in",
  "api",
  "webhooks",
  "backups",
  "settings-page",
  "system",
  "setup",
];

/** The folders of `app/web`, in the same sense. */
const WEB_FOLDERS = ["shared", "server", "request", "pages"];

const FRAMEWORK = ["@remix-run/*", "react", "react-dom", "remix-*"];

const inLayers = (...names) => names.flatMap((name) => [`~/${name}/**`, `**/../${name}/**`]);

const NO_TESTS = { group: ["**/tests/**"], message: "What ships imports nothing from the tests." };
const NO_TOOLS = {
  group: ["**/tests/**", "**/sandbox/**", "**/scripts/**"],
  message: "The app imports nothing from the tests, the sandbox or the scripts.",
};
const NO_APP = {
  regex: "^(~/|\\.\\./)",
  message: "A piece of app/internals imports nothing else of the app: pass in what it needs.",
};
const BELOW_DOMAIN = {
  group: [
    ...inLayers("domain", "web", "ui", "routes", "content", "cli", "internals/remix"),
    ...FRAMEWORK,
  ],
  message: "The platform imports no other layer and no framework.",
};
const BELOW_WEB = {
  group: [...inLayers("web", "ui", "routes", "content", "cli", "internals/remix"), ...FRAMEWORK],
  message: "The domain is shared by routes, jobs and the CLI, so it knows nothing of the web.",
};
const BELOW_WEB_WITH_CONTENT = {
  ...BELOW_WEB,
  group: BELOW_WEB.group.filter((pattern) => !inLayers("content").includes(pattern)),
};
const NO_QUERIES = {
  group: [...inLayers("routes", "cli"), "~/platform/db/**", ...inLayers("internals/prisma")],
  message: "Queries belong in app/domain, and nothing imports a route or a command.",
};

const BELOW_UI = {
  group: inLayers("ui"),
  message: "Of app/web, only the controllers in pages may use app/ui.",
};
const BELOW_CONTROLLERS = {
  group: inLayers("web/server", "web/request", "web/pages"),
  allowTypeImports: true,
  message: "What app/ui shares with the server belongs in app/web/shared.",
};

/** The usual ways into Remix's and Prisma's internals, which only app/internals may take. */
const INTERNALS_STAY_INSIDE = {
  files: ["app/**"],
  ignores: ["app/internals/**"],
  rules: {
    "no-restricted-syntax": [
      "error",
      ...[
        "Identifier[name=/^(__remix|UNSAFE_)/]",
        "Literal[value=/^@prisma.(adapter|driver-adapter)-|^@remix-run.[a-z-]+.dist/]",
      ].map((selector) => ({ selector, message: "See app/internals/README.md." })),
    ],
  },
};

/** A later block replaces an earlier one's patterns, so each is given all that apply. */
function forbid(folders, ...patterns) {
  return {
    files: folders.map((folder) => `${folder}/**`),
    rules: { "@typescript-eslint/no-restricted-imports": ["error", { patterns }] },
  };
}

/** Keeps each folder of a layer from importing those after it. One that has no place is an error. */
function inOrder(layer, folders, ...layerPatterns) {
  const entries = fs.readdirSync(new URL(`../app/${layer}`, import.meta.url));
  const stray = entries.find((name) => !name.startsWith(".") && !folders.includes(name));
  if (stray) throw new Error(`Give app/${layer}/${stray} a place in scripts/import-rules.js.`);

  return folders.map((folder, index) => {
    const higher = folders.slice(index + 1).map((name) => ({
      regex: `^(~/${layer}/|(\\.\\./)+(${layer}/)?)${name}/`,
      message: `${name} comes after ${folder}, so what needs both belongs in ${name}.`,
    }));
    return forbid([`app/${layer}/${folder}`], ...layerPatterns, ...higher);
  });
}

export const importRules = [
  forbid(["sandbox", "scripts"], NO_TESTS),
  forbid(["app"], NO_TOOLS),
  forbid(["app/internals"], NO_TOOLS, NO_APP),
  INTERNALS_STAY_INSIDE,
  forbid(["app/platform"], NO_TOOLS, BELOW_DOMAIN),
  ...inOrder("domain", DOMAIN_FOLDERS, NO_TOOLS, BELOW_WEB),
  // The starting texts are the defaults of the editable pages.
  {
    ...forbid([], NO_TOOLS, BELOW_WEB_WITH_CONTENT),
    files: ["app/domain/pages/starting.server.ts"],
  },
  ...inOrder("web", WEB_FOLDERS, NO_TOOLS, NO_QUERIES, BELOW_UI),
  forbid(["app/ui"], NO_TOOLS, NO_QUERIES, BELOW_CONTROLLERS),
  forbid(["app/web/pages", "app/routes", "app/content"], NO_TOOLS, NO_QUERIES),
];
