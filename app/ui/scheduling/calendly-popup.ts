const ASSETS = "https://assets.calendly.com/assets/external";
const SETTLE_MS = 500;
const CHECK_MS = 1000;
const LOAD_TIMEOUT_MS = 10_000;

const SCRIPT_FAILED = "Failed to load the scheduling script.";
const POPUP_BLOCKED =
  "Popup was blocked by browser. Please allow popups for this site and try again.";

declare global {
  interface Window {
    Calendly?: { initPopupWidget(options: { url: string }): void; closePopupWidget?(): void };
  }
}

function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Nothing is asked of Calendly before a client asks for its scheduler. */
async function loadWidget(): Promise<boolean> {
  if (window.Calendly) return true;
  const script = Object.assign(document.createElement("script"), { src: `${ASSETS}/widget.js` });
  const styles = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: `${ASSETS}/widget.css`,
  });
  const loading = new Promise((resolve) => {
    script.onload = script.onerror = resolve;
  });
  document.head.append(styles, script);
  await Promise.race([loading, pause(LOAD_TIMEOUT_MS)]);
  return window.Calendly !== undefined;
}

async function showWidget(url: string): Promise<boolean> {
  await pause(SETTLE_MS);
  try {
    window.Calendly?.initPopupWidget({ url });
  } catch {
    return false;
  }
  await pause(CHECK_MS);
  return document.querySelector(".calendly-overlay") !== null;
}

function showWindow(url: string): boolean {
  // With `noopener`, a blocked window could not be told from an open one.
  const opened = window.open(url, "_blank", "width=900,height=800");
  if (opened) opened.opener = null;
  return opened !== null;
}

/** Tries Calendly's popup, and then a separate window. */
export async function openCalendly(url: string): Promise<{ isOpen: boolean; problems: string[] }> {
  const isLoaded = await loadWidget();
  if (isLoaded && (await showWidget(url))) return { isOpen: true, problems: [] };
  const problems = isLoaded ? [] : [SCRIPT_FAILED];
  const isOpen = showWindow(url);
  return { isOpen, problems: isOpen ? problems : [...problems, POPUP_BLOCKED] };
}
