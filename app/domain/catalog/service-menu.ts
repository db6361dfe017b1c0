// The header loads this module in the browser, so it must not import the page copy.

interface MenuGroupShape {
  id: string;
  name: string;
  blurb: string;
  services: readonly { slug: string; name: string }[];
}

/** The one list of service names and slugs, in menu order. */
export const serviceMenu = [
  {
    id: "web-development",
    name: "Web Development",
    blurb: "Sites, stores and applications built to fit.",
    services: [
      { slug: "custom-websites", name: "Custom Website Design" },
      { slug: "e-commerce", name: "E-commerce Development" },
      { slug: "web-applications", name: "Web Applications" },
      { slug: "cms-development", name: "CMS Development" },
      { slug: "api-integration", name: "API Integration" },
    ],
  },
  {
    id: "ai-integration",
    name: "AI Integration",
    blurb: "Software that reads, sees and forecasts from your data.",
    services: [
      { slug: "machine-learning", name: "Machine Learning Solutions" },
      { slug: "natural-language-processing", name: "Natural Language Processing" },
      { slug: "computer-vision", name: "Computer Vision" },
      { slug: "predictive-analytics", name: "Predictive Analytics" },
      { slug: "ai-automation", name: "AI Automation" },
    ],
  },
  {
    id: "crm-solutions",
    name: "CRM Solutions",
    blurb: "Every customer, deal and figure in one place.",
    services: [
      { slug: "custom-crm", name: "Custom CRM Development" },
      { slug: "sales-automation", name: "Sales Automation" },
      { slug: "customer-analytics", name: "Customer Analytics" },
      { slug: "pipeline-management", name: "Pipeline Management" },
      { slug: "reporting-tools", name: "Reporting Tools" },
    ],
  },
  {
    id: "creative-services",
    name: "Creative Services",
    blurb: "Logos, ads, video and art made from scratch.",
    services: [
      { slug: "logo-design", name: "Logo Design" },
      { slug: "ad-design", name: "Ad Design" },
      { slug: "video-production", name: "Video Production" },
      { slug: "vector-graphics", name: "Vector Graphics" },
      { slug: "digital-art", name: "Digital Art" },
    ],
  },
] as const satisfies readonly MenuGroupShape[];

export type ServiceGroup = (typeof serviceMenu)[number];
export type ServiceGroupId = ServiceGroup["id"];
export type ServiceSlug = ServiceGroup["services"][number]["slug"];

export function findMenuService(
  slug: string | null,
): { group: ServiceGroup; slug: ServiceSlug; name: string } | undefined {
  return serviceMenu
    .flatMap((group) => group.services.map((service) => ({ group, ...service })))
    .find((service) => service.slug === slug);
}
