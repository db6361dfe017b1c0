import { serviceMenu } from "./service-menu";

/** What the contact form offers: the menu's groups, and one that has no pages. */
export const INQUIRY_CATEGORIES: { id: string; name: string; services: string[] }[] = [
  ...serviceMenu.map(({ id, name, services }) => ({
    id,
    name,
    services: services.map((service) => service.name),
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
