import type { ServiceColor } from "~/domain/catalog/store.server";

/** A service keeps its colour through all of the shop's steps. Ink text meets WCAG AA on each. */
export const SURFACES: Record<ServiceColor, string> = {
  lime: "bg-lime",
  lilac: "bg-lilac",
  sky: "bg-sky",
  coral: "bg-coral",
  amber: "bg-amber",
  teal: "bg-teal",
  rose: "bg-rose",
  blue: "bg-blue",
  mint: "bg-mint",
  orchid: "bg-orchid",
  clay: "bg-clay",
  mist: "bg-mist",
};
