import { serviceMenu, type ServiceSlug } from "../catalog/service-menu";

/** The form lists these first in their group, and the rest in the menu's order. */
const LISTED_FIRST: ServiceSlug[] = ["custom-crm", "sales-automation", "pipeline-management"];

function inFormOrder(services: readonly { slug: ServiceSlug; name: string }[]): string[] {
  const first = services.filter(({ slug }) => LISTED_FIRST.includes(slug));
  return [...new Set([...first, ...services])].map(({ name }) => name);
}

/** What the contact form offers: the menu's groups, and one that has no pages. */
export const INQUIRY_CATEGORIES: { id: string; name: string; services: string[] }[] = [
  ...serviceMenu.map(({ id, name, services }) => ({
    id,
    name,
    services: inFormOrder(services),
  })),
  {
    id: "business-strategy",
    name: "Business Strategy",
    services: [
      "Digital Transformation",
      "Technology Consulting",
      "Process Optimization",
      "System Integration",
      "Strategic Planning",
    ],
  },
];

/** A category that has since been removed shows as its id. */
export function categoryName(id: string): string {
  return INQUIRY_CATEGORIES.find((category) => category.id === id)?.name ?? id;
}
