import { ANY_SERVICE } from "~/domain/catalog/services";
import type { ServiceColor } from "~/domain/catalog/store.server";
import { useRoot } from "../hooks/use-root";

/** A service has its colour from the shop, or a darker one where that would not stand out in a bar. */
const FILLS: Record<ServiceColor, string> = {
  lime: "fill-brand",
  lilac: "fill-lilac",
  sky: "fill-sky",
  coral: "fill-coral",
  blue: "fill-info",
  mist: "fill-mist",
  clay: "fill-caution",
  amber: "fill-amber",
  teal: "fill-deep-teal",
  rose: "fill-rose",
  mint: "fill-mint",
  orchid: "fill-deep-orchid",
};

/** A chart of other `series` than services takes the same colours in turn. Any Service is grey, and fees paler. */
export function useServiceFill(series?: string[]): (service: string) => string {
  const { services } = useRoot();
  if (series) return (name) => Object.values(FILLS)[series.indexOf(name)] ?? "fill-edge";
  return (service) => {
    const color = services.find(({ id }) => id === service)?.color;
    if (color) return FILLS[color];
    return service === ANY_SERVICE ? "fill-edge" : "fill-line";
  };
}
