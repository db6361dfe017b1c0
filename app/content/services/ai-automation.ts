import type { StartingText } from "~/domain/pages/schemas";

export const aiAutomation: StartingText<"service"> = {
  seo: {
    title: "AI Automation for Business Workflows",
    description:
      "Automate invoice entry, inbox triage and other repetitive work with AI workflows that send the exceptions to a person.",
    keywords: [
      "AI automation",
      "workflow automation",
      "invoice processing",
      "business process automation",
    ],
  },
  hero: {
    headline: "Hand off the work nobody will miss",
    lede: "Let software read, file and follow up, while your people take the cases that need judgment.",
    image: "/art/services/ai-automation.svg",
    imageAlt: "A robot turning untidy papers into checked documents on a conveyor belt",
  },
  feature: {
    heading: "Automate the routine, escalate the rest",
    paragraphs: [
      "Older automation breaks when a supplier moves the total to a different corner of the invoice. AI can read the messy input; ordinary rules then check it against your orders and decide where it goes.",
      "We sit with the person who does the task today and write down every exception. The new workflow runs alongside them first, and takes over only the steps where its results match theirs.",
    ],
    items: [
      "Process mapping to find the costliest chores",
      "Invoice, receipt and form processing",
      "Shared inbox triage with drafted replies",
      "Onboarding steps across several tools",
      "Review queues for uncertain cases",
    ],
  },
  cta: { primary: "Automate Today", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "clock",
      title: "Hours handed back",
      text: "Copying, renaming and chasing drop off the daily list.",
    },
    {
      icon: "zap",
      title: "No morning backlog",
      text: "Work that comes in overnight is processed overnight.",
    },
    {
      icon: "users",
      title: "People keep the last word",
      text: "Payments and other sensitive steps wait for a named approver.",
    },
    {
      icon: "check",
      title: "Fewer slips",
      text: "Totals, dates and duplicates are checked on every item, however busy the day.",
    },
    {
      icon: "file",
      title: "A trail for each run",
      text: "See what came in, what was decided and which rule applied.",
    },
    {
      icon: "plug",
      title: "Inside your current tools",
      text: "It works through the email, storage and accounting systems you already have.",
    },
  ],
  stats: [
    { value: "70%", label: "Time saved" },
    { value: "24/7", label: "Operation" },
  ],
  closing:
    "Describe the task your team groans about on Monday morning. That is the one to automate.",
};
