import type { StartingText } from "~/domain/pages/schemas";

export const consult: StartingText<"consult"> = {
  seo: {
    title: "Book a Consultation",
    description:
      "Buy consulting time in web development, AI, CRM or business strategy: by the minute, by the hour or in a discounted package.",
    keywords: ["technology consulting", "consulting hours", "web consulting", "AI consulting"],
  },
  hero: {
    name: "Consulting",
    headline: "Expert advice, by the minute.",
    lede: "Buy fifteen minutes or forty hours. You pay for the time you use, and the rest stays in your balance.",
    image: "/art/consult.svg",
    imageAlt: "A stopwatch beside a calendar",
  },
  types: {
    minutes: {
      name: "Quick Sessions",
      text: "One call about one question. Pay, then choose a time that suits you.",
    },
    hours: {
      name: "Focused Sessions",
      text: "Room to work a problem through, booked over as many calls as it needs.",
    },
    packages: { name: "Value Packages", text: "A bank of hours for ongoing work." },
  },
  plans: {
    heading: "Monthly plans",
    text: "Hours every month for a fixed fee. Cancel whenever you like, and the plan ends with the month.",
  },
  why: {
    eyebrow: "Why we charge for consulting",
    heading: "Free advice is a sales pitch. This is the work itself.",
    text: "A quote for a project is always free. A consultation is different: you leave with answers that you can use, with us or without us.",
    cta: "Get Your Free Quote",
    points: [
      {
        title: "Advice with nothing to sell",
        text: "The session pays for itself, so we can tell you when the best plan is the cheap one, or none at all.",
      },
      {
        title: "Senior people, fully present",
        text: "You talk to someone who has built the thing you are asking about, and the time is yours alone.",
      },
      {
        title: "Every minute accounted for",
        text: "We both watch the same timer. Finish early and the rest returns to your balance, with a statement of where each minute went.",
      },
    ],
  },
};
