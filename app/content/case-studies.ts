import type { StartingText } from "~/domain/pages/schemas";

// Invented examples that name no client. An id is the anchor on the projects page.
export const CASE_STUDIES: (StartingText<"study"> & { id: string })[] = [
  {
    id: "online-store",
    sector: "Home goods retail",
    title: "A showroom that never closes",
    summary: "An online store that shares one stock count with the shop floor.",
    challenge:
      "The website and the register kept separate stock, so staff spent their mornings apologizing for lamps that had already been sold.",
    approach:
      "We rebuilt the store around the phone, cut checkout to a single page and connected it to the inventory system.",
    outcome:
      "Shoppers see what is really on the shelf, and the team adds a new collection without calling a developer.",
    services: ["e-commerce", "api-integration"],
    image: "/art/work/commerce.svg",
    imageAlt: "A furniture store's product grid on a laptop and a phone",
  },
  {
    id: "sales-pipeline",
    sector: "Professional services",
    title: "From five spreadsheets to one pipeline",
    summary: "A CRM shaped around the way the partners already sold.",
    challenge:
      "Each partner tracked prospects in a private spreadsheet, and nobody could say which proposals were waiting on whom.",
    approach:
      "We sat in on the weekly sales meeting, turned its stages into a board and let reminders do the chasing.",
    outcome:
      "The meeting runs from one screen, and every open proposal has an owner and a next step.",
    services: ["custom-crm", "pipeline-management"],
    image: "/art/work/crm.svg",
    imageAlt: "A sales board with a deal card being moved to the next stage",
  },
  {
    id: "demand-forecast",
    sector: "Wholesale distribution",
    title: "Ordering for next month, not last month",
    summary: "A demand forecast that buyers check before every purchase order.",
    challenge:
      "Buyers ordered from memory and last year's totals, which left slow items piled high and fast ones out of stock.",
    approach:
      "We trained a model on the order history, tested it on seasons it had never seen and showed its range beside each estimate.",
    outcome:
      "Buyers start the week with a suggested order, and can see the reason for every line on it.",
    services: ["predictive-analytics", "reporting-tools"],
    image: "/art/work/forecasting.svg",
    imageAlt: "A sales chart that continues into a shaded forecast",
  },
];
