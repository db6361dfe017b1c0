/** @type {import("@remix-run/dev").VitePluginConfig} */
export default {
  future: {
    v3_fetcherPersist: true,
    v3_relativeSplatPath: true,
    v3_throwAbortReason: true,
    // Stays off: with it, Remix 2.17.5 is open to CVE-2026-34077 and `request.signal` never fires.
    v3_singleFetch: false,
    v3_lazyRouteDiscovery: false,
  },
};
