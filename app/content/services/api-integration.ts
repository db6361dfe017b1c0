import type { StartingText } from "~/domain/pages/schemas";

export const apiIntegration: StartingText<"service"> = {
  seo: {
    title: "API Integration and Development",
    description:
      "Connect payments, accounting, shipping and CRM systems with monitored API integrations that retry safely and keep records in step.",
    keywords: ["API integration", "REST API development", "webhooks", "data synchronization"],
  },
  hero: {
    headline: "Get your systems talking",
    lede: "Enter an order once and let it reach accounting, shipping and sales on its own.",
    image: "/art/services/api-integration.svg",
    imageAlt: "A plug and socket linking code, servers, a cloud service and email",
  },
  feature: {
    heading: "Built for the day the other side goes down",
    paragraphs: [
      "Connecting two systems on a good day is the easy part. We design for the timeout, the rate limit and the message that arrives twice, because that is where invoices go missing.",
      "First we agree which system owns each field. Then we build the link with queues, retries and a log you can read, so the question of whether something synced always has an answer.",
    ],
    items: [
      "Payment, accounting, shipping and CRM connections",
      "REST and GraphQL APIs for your own product",
      "Webhooks and scheduled synchronization",
      "Adapters for older systems and file feeds",
      "Reference documentation with working examples",
    ],
  },
  cta: { primary: "Integrate Now", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "plug",
      title: "No more retyping",
      text: "Records cross between tools without a person copying them from tab to tab.",
    },
    {
      icon: "refresh",
      title: "Retries without duplicates",
      text: "A failed call waits and tries again, and a repeated one is recognized and skipped.",
    },
    {
      icon: "lock",
      title: "Keys kept close",
      text: "Each connection gets only the access it needs, with secrets stored outside the code.",
    },
    {
      icon: "bell",
      title: "You hear first",
      text: "An alert names the failing connection before a customer notices the gap.",
    },
    {
      icon: "database",
      title: "Fields that line up",
      text: "Dates, currencies and product codes are translated once, by rules you have approved.",
    },
    {
      icon: "code",
      title: "Vendors you can swap",
      text: "Each provider sits behind its own adapter, so replacing one leaves the rest alone.",
    },
  ],
  stats: [
    { value: "500+", label: "APIs connected" },
    { value: "99.9%", label: "Uptime" },
  ],
  closing: "Name the two systems your team copies data between, and we will start there.",
};
