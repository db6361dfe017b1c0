import { idsOf } from "~/domain/catalog/services";
import { useRoot } from "../hooks/use-root";

/** A service has its colour from the shop, except that lime gives way to a green that shows on white. */
const FILLS: Record<string, string> = {
  "web-development": "fill-brand",
  "ai-integration": "fill-lilac",
  "crm-solutions": "fill-sky",
  "business-strategy": "fill-coral",
};

/** The other services take these in turn. */
const SPARE_FILLS = ["fill-info", "fill-mist", "fill-caution", "fill-ink", "fill-danger"];

export function useServiceFill(): (service: string) => string {
  const others = idsOf(useRoot().services).filter((id) => !FILLS[id]);
  return (service) =>
    FILLS[service] ?? SPARE_FILLS[others.indexOf(service) % SPARE_FILLS.length] ?? "fill-edge";
}
