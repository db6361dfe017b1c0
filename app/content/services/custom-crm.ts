import type { StartingText } from "~/domain/pages/schemas";

export const customCrm: StartingText<"service"> = {
  seo: {
    title: "Custom CRM Development",
    description:
      "A CRM built around your own records, stages and vocabulary, with your existing data cleaned, merged and moved in.",
    keywords: [
      "custom CRM development",
      "CRM migration",
      "contact management software",
      "small business CRM",
    ],
  },
  hero: {
    headline: "A CRM your team will keep open",
    lede: "Every contact, conversation and commitment in one place, arranged the way your business runs.",
    image: "/art/services/custom-crm.svg",
    imageAlt: "A rotary file of customer cards linked to people, email and a clock",
  },
  feature: {
    heading: "Not every business is leads and deals",
    paragraphs: [
      "You may have members, properties, referrals or job sites. Forcing them into someone else's fields is how a CRM ends up half filled in. We build the records and relationships you really have, under the names you already use.",
      "Moving in is part of the job. We gather contacts from spreadsheets, inboxes and the old system, merge the duplicates and rehearse the import with you before the switch.",
    ],
    items: [
      "Custom records, fields and relationships",
      "Email and calendar synchronization",
      "Tasks, reminders and shared notes",
      "Links to quoting, billing and support",
      "Data cleanup, migration and training",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "View Our Work" },
  benefits: [
    {
      icon: "users",
      title: "The whole relationship",
      text: "Calls, quotes, invoices and complaints sit on one timeline for each customer.",
    },
    {
      icon: "pen",
      title: "Less to fill in",
      text: "Screens ask only for what you use, so logging a call is quicker than skipping it.",
    },
    {
      icon: "database",
      title: "Knowledge that stays",
      text: "When someone moves on, their accounts and history remain with the company.",
    },
    {
      icon: "devices",
      title: "Ready in the parking lot",
      text: "Check the last conversation from a phone just before you walk in.",
    },
    {
      icon: "lock",
      title: "Access by team",
      text: "Limit records by territory or role, and control who can export them.",
    },
    {
      icon: "layers",
      title: "Changes on your say",
      text: "Add a product line or a new kind of record without waiting on a vendor's roadmap.",
    },
  ],
  closing:
    "Walk us through one customer, from first call to latest invoice, and we will sketch your CRM.",
};
