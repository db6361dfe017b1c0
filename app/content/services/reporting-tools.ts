import type { StartingText } from "~/domain/pages/schemas";

export const reportingTools: StartingText<"service"> = {
  seo: {
    title: "Custom Reporting Tools and Dashboards",
    description:
      "Live dashboards and scheduled reports that draw on your CRM, finance and operations data, with one definition for every metric.",
    keywords: [
      "custom reporting tools",
      "KPI dashboards",
      "automated reports",
      "business intelligence",
    ],
  },
  hero: {
    headline: "The Monday report, already done",
    lede: "Live dashboards and scheduled summaries that replace the weekly round of exports and pasting.",
    image: "/art/services/reporting-tools.svg",
    imageAlt: "Printed reports with pie and bar charts, a calendar and a live trend panel",
  },
  feature: {
    heading: "Agree on the number, then discuss it",
    paragraphs: [
      "Sales says one revenue figure, finance says another, and the meeting is spent on the difference. We settle each definition with the people who use it and calculate it in one place.",
      "Every dashboard is designed for a reader and a decision. An owner gets a handful of figures against target; a manager can click any of them and reach the rows underneath.",
    ],
    items: [
      "Dashboards for owners, managers and teams",
      "Data joined from CRM, finance and operations",
      "Scheduled email summaries",
      "PDF, Excel and CSV exports",
      "A shared glossary of metrics",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "View Our Work" },
  benefits: [
    {
      icon: "refresh",
      title: "Fresh without effort",
      text: "Figures reload from the source, and each chart says when it last did.",
    },
    {
      icon: "check",
      title: "Totals that reconcile",
      text: "We tie reports back to your books before anyone presents from them.",
    },
    {
      icon: "search",
      title: "From total to transaction",
      text: "Follow a surprising spike down to the orders that caused it.",
    },
    {
      icon: "bell",
      title: "Alerts at your limits",
      text: "Hear about a thin margin or a late invoice without watching the screen.",
    },
    {
      icon: "lock",
      title: "Safe to share",
      text: "One report can show each branch or client only its own figures.",
    },
    {
      icon: "chart",
      title: "Answers on your own",
      text: "Change the dates, filters and grouping without asking an analyst.",
    },
  ],
  closing: "Send us the report that takes longest to assemble, and we will plan its replacement.",
};
