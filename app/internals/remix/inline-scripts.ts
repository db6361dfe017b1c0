/** `<ScrollRestoration>` writes one inline script and `<Scripts>` two. They end every page. */
const REMIX_SCRIPT_COUNT = 3;

/** The code of the inline scripts that Remix wrote into a page, and of no other. */
export function remixScriptsIn(html: string): string[] {
  const scripts = [...html.matchAll(/<script\b[^>]*>(.*?)<\/script>/gs)];
  return scripts.slice(-REMIX_SCRIPT_COUNT).map(([, code = ""]) => code);
}
