import type { VitePluginConfig } from "@remix-run/dev";

/**
 * For Vite's `define`. Remix reads its modes as it runs. Known at build time, the code of those
 * that are off is dropped.
 */
export function remixModes({ future, ssr }: VitePluginConfig): Record<string, boolean | undefined> {
  return {
    "window.__remixContext.future.v3_singleFetch": future?.v3_singleFetch,
    "window.__remixContext.isSpaMode": ssr === false,
  };
}
