import js from "@eslint/js";
import jsxA11y from "eslint-plugin-jsx-a11y";
import reactHooks from "eslint-plugin-react-hooks";
import globals from "globals";
import tseslint from "typescript-eslint";

const layer = (name) => [`~/${name}/*`, `**/../${name}/*`];
const FRAMEWORK = ["@remix-run/*", "react", "react-dom", "remix-*"];

/** Imports point one way: routes → web, ui → domain → platform. */
function forbidImports(files, group, message) {
  return {
    files,
    rules: {
      "@typescript-eslint/no-restricted-imports": ["error", { patterns: [{ group, message }] }],
    },
  };
}

export default tseslint.config(
  { ignores: ["build", "data", "prisma/generated", "test-results"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
    rules: { eqeqeq: ["error", "smart"], "no-nested-ternary": "error" },
  },
  {
    files: ["app/**/*.{ts,tsx}"],
    plugins: { "react-hooks": reactHooks, "jsx-a11y": jsxA11y },
    rules: {
      ...reactHooks.configs.recommended.rules,
      ...jsxA11y.flatConfigs.recommended.rules,
    },
  },
  {
    files: ["app/**/*.{ts,tsx}", "scripts/**/*.ts"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  { files: ["tests/**"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  forbidImports(
    ["app/platform/**"],
    [...["domain", "web", "ui", "routes", "content", "cli"].flatMap(layer), ...FRAMEWORK],
    "The platform imports no other layer and no framework.",
  ),
  forbidImports(
    ["app/domain/**"],
    [...["web", "ui", "routes", "cli"].flatMap(layer), ...FRAMEWORK],
    "The domain is shared by routes, jobs and the CLI, so it knows nothing of the web.",
  ),
  forbidImports(
    ["app/web/**", "app/ui/**", "app/routes/**"],
    ["~/routes/*", "~/cli/*", "~/platform/db/*"],
    "Queries belong in app/domain, and nothing imports a route or a command.",
  ),
);
