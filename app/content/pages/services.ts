import type { StartingText } from "~/domain/pages/schemas";

/** The page that lists every service. */
export const servicesOverview: StartingText<"services"> = {
  seo: {
    title: "All Services",
    description:
      "Twenty services in web development, AI integration, CRM solutions and creative work, from one {place} agency.",
    keywords: ["web development services", "AI services", "CRM services", "design services"],
  },
  hero: {
    name: "Services",
    headline: "Twenty ways we can help",
    lede: "Start with the one that sounds like your problem. Many projects end up drawing on two or three.",
    image: "/art/services/web-applications.svg",
    imageAlt: "An application dashboard with a gauge, a chart, switches and a task list",
  },
  labels: {
    included: "What you get",
    benefitsEyebrow: "Benefits",
    benefits: "What that means for you",
    process: "Our process",
    related: "Related services",
    closing: "Let’s talk about",
    cta: "Contact Us",
  },
  closing: {
    heading: "Not sure which one you need?",
    text: "Describe the problem in your own words. Working out what it is called is our job.",
    cta: "Get Your Free Quote",
  },
};
