import { ArrowUp } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { scrollToTop } from "../scroll";

const THRESHOLD_PX = 300;

function onScroll(notify: () => void): () => void {
  window.addEventListener("scroll", notify, { passive: true });
  return () => window.removeEventListener("scroll", notify);
}

function returnToTop(): void {
  scrollToTop();
  // The button is about to vanish, and the keyboard must not be left at the foot of the page.
  document.querySelector<HTMLElement>("header a")?.focus({ preventScroll: true });
}

export function BackToTop(): ReactNode {
  const isScrolled = useSyncExternalStore(
    onScroll,
    () => window.scrollY > THRESHOLD_PX,
    () => false,
  );
  if (!isScrolled) return null;
  return (
    <button
      type="button"
      aria-label="Back to top"
      onClick={returnToTop}
      className="fixed right-4 bottom-4 z-30 grid size-12 place-items-center rounded-full border border-mist/50 bg-ink text-lime shadow-float hover:bg-brand-deep"
    >
      <ArrowUp className="size-5" />
    </button>
  );
}
