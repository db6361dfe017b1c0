import type { ServiceGroupId } from "~/domain/catalog/service-menu";

/** Each service group keeps the colour of its quarter of the dial on the home page. */
export const GROUP_COLORS: Record<ServiceGroupId, string> = {
  "web-development": "bg-lime",
  "ai-integration": "bg-lilac",
  "crm-solutions": "bg-sky",
  "creative-services": "bg-coral",
};
