import type { StartingText } from "~/domain/pages/schemas";

export const customerAnalytics: StartingText<"service"> = {
  seo: {
    title: "Customer Analytics and Segmentation",
    description:
      "Bring purchase, web and support data together to see which customers are most valuable, what keeps them and why they leave.",
    keywords: [
      "customer analytics",
      "customer segmentation",
      "lifetime value",
      "retention analysis",
    ],
  },
  hero: {
    headline: "Know who stays, who spends and why",
    lede: "One picture of each customer, drawn from the purchases, visits and tickets you already record.",
    image: "/art/services/customer-analytics.svg",
    imageAlt: "A customer at the center of a segmented ring chart, with a magnifying glass",
  },
  feature: {
    heading: "There is no average customer",
    paragraphs: [
      "A healthy total can hide a loyal few carrying a crowd of one-time buyers. We match records across your store, CRM and help desk, then group people by what they do instead of what you assumed.",
      "Each segment comes with a plain description and something to try. The lists flow back to your marketing and sales tools, and a holdout group shows whether the idea made a difference.",
    ],
    items: [
      "Unified profiles across your systems",
      "Segments by recency, frequency and spend",
      "Lifetime value by acquisition channel",
      "Cohort retention and journey analysis",
      "Survey scores tied to real behavior",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "users",
      title: "Segments you can name",
      text: "Regulars, bargain hunters and lapsed fans each get a message that suits them.",
    },
    {
      icon: "chart",
      title: "Spend where it pays back",
      text: "Judge a channel by what its customers go on to buy, beyond the first order.",
    },
    {
      icon: "search",
      title: "The drop-off, located",
      text: "Find the step in the journey where new customers lose interest.",
    },
    {
      icon: "cart",
      title: "The natural next purchase",
      text: "Learn which products lead to which, and how long the gap tends to be.",
    },
    {
      icon: "message",
      title: "Feedback in context",
      text: "Tell whether a complaint comes from your best accounts or from one-time visitors.",
    },
    {
      icon: "shield",
      title: "Consent carried through",
      text: "Privacy choices follow each profile into every list and export.",
    },
  ],
  stats: [
    { value: "92%", label: "Satisfaction" },
    { value: "300%", label: "ROI" },
  ],
  closing: "Ask us the question about your customers that your reports cannot answer.",
};
