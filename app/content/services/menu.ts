/** The starting groups, with the names and addresses of their pages, in menu order. */
export const SERVICE_GROUPS = [
  {
    id: "web-development",
    name: "Web Development",
    blurb: "Sites, stores and applications built to fit.",
    color: "lime",
    image: "/art/services/custom-websites.svg",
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
    color: "lilac",
    image: "/art/services/machine-learning.svg",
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
    color: "sky",
    image: "/art/services/custom-crm.svg",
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
    color: "coral",
    image: "/art/services/logo-design.svg",
    services: [
      { slug: "logo-design", name: "Logo Design" },
      { slug: "ad-design", name: "Ad Design" },
      { slug: "video-production", name: "Video Production" },
      { slug: "vector-graphics", name: "Vector Graphics" },
      { slug: "digital-art", name: "Digital Art" },
    ],
  },
  {
    id: "business-strategy",
    name: "Business Strategy",
    color: "lime",
    topics: [
      "Digital Transformation",
      "Technology Consulting",
      "Process Optimization",
      "System Integration",
      "Strategic Planning",
    ],
    services: [],
  },
] as const;

export type ServiceSlug = (typeof SERVICE_GROUPS)[number]["services"][number]["slug"];
