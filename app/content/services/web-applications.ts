import type { StartingText } from "~/domain/pages/schemas";

export const webApplications: StartingText<"service"> = {
  seo: {
    title: "Custom Web Application Development",
    description:
      "Customer portals, booking systems and internal tools built for the browser, with the roles, rules and data model your work requires.",
    keywords: [
      "web application development",
      "customer portal",
      "internal tools",
      "SaaS development",
    ],
  },
  hero: {
    headline: "Software for the way you work",
    lede: "Portals, dashboards and internal tools that replace the spreadsheet everyone is afraid to touch.",
    image: "/art/services/web-applications.svg",
    imageAlt: "An application dashboard with a gauge, a chart, switches and a task list",
  },
  feature: {
    heading: "When the workaround has become the job",
    paragraphs: [
      "It starts as one shared spreadsheet. Soon there are several versions, a chain of approval emails and one person who knows how it fits together. We turn that knowledge into an application that enforces the rules for everyone.",
      "We ship the most useful slice first and put it in front of the people who will use it daily. What they stumble over decides what we build next.",
    ],
    items: [
      "Customer and partner portals",
      "Booking, quoting and approval flows",
      "Sign-in with roles and permissions",
      "Imports from the spreadsheets you use today",
      "Automated tests and a staging environment",
    ],
  },
  cta: { primary: "Start Your Project", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "code",
      title: "Your rules, built in",
      text: "Limits, exceptions and sign-offs live in the software instead of in somebody's memory.",
    },
    {
      icon: "devices",
      title: "Nothing to install",
      text: "One address works at a desk, on a warehouse tablet and on a phone in the field.",
    },
    {
      icon: "lock",
      title: "The right view for each role",
      text: "Customers, staff and managers see their own records and no one else's.",
    },
    {
      icon: "database",
      title: "One version of the facts",
      text: "Everyone edits the same data, with a history of who changed what.",
    },
    {
      icon: "layers",
      title: "Room to grow",
      text: "A sound data model lets you add a module next year without starting over.",
    },
    {
      icon: "check",
      title: "Releases without drama",
      text: "Tests run on every change, and you try each feature before your users do.",
    },
  ],
  closing: "Send us the spreadsheet. It is usually the best first draft of the specification.",
};
