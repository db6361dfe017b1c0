import { useLocation, useNavigationType } from "@remix-run/react";
import { useEffect } from "react";

export function scrollToTop(): void {
  const prefersStillness = window.matchMedia("(prefers-reduced-motion: reduce)").matches;
  window.scrollTo({ top: 0, behavior: prefersStillness ? "instant" : "smooth" });
}

/** Props for a link whose page glides to the top instead of jumping there. */
export const GLIDES_TO_TOP = { preventScrollReset: true, state: "glide" };

export function useGlideToTop(): void {
  const { key, state } = useLocation();
  const isReturning = useNavigationType() === "POP";
  useEffect(() => {
    if (state === GLIDES_TO_TOP.state && !isReturning) scrollToTop();
  }, [key, state, isReturning]);
}
