import type { SessionType } from "~/domain/catalog/selection";
import type { Hero, Intro, Point, Seo } from "./types";

export const CONSULT_SEO: Seo = {
  title: "Book a Consultation",
  description:
    "Buy consulting time in web development, AI, CRM or business strategy: by the minute, by the hour or in a discounted package.",
  keywords: ["technology consulting", "consulting hours", "web consulting", "AI consulting"],
};

export const CONSULT_HERO: Hero = {
  headline: "Expert advice, by the minute.",
  lede: "Buy fifteen minutes or forty hours. You pay for the time you use, and the rest stays in your balance.",
  image: "/art/consult.svg",
  imageAlt: "A stopwatch beside a calendar",
};

interface Choice {
  description: string;
  features: string[];
}

/** By service id. Names and rates come from the catalogue. */
export const CONSULTING_SERVICES: Record<string, Choice> = {
  "web-development": {
    description: "Plan a build, rescue a slow site or get a second opinion on the code.",
    features: ["Architecture reviews", "Speed and SEO", "E-commerce and CMS"],
  },
  "ai-integration": {
    description: "Find where AI would pay for itself, and what it takes to put it to work.",
    features: ["Use-case discovery", "Model selection", "Workflow automation"],
  },
  "crm-solutions": {
    description: "Shape a CRM around the way your team sells, and get its data in order.",
    features: ["Platform selection", "Pipeline design", "Migration and reports"],
  },
  "business-strategy": {
    description: "Decide what to build, what to buy and what to leave alone.",
    features: ["Technology roadmaps", "Process optimization", "Vendor assessment"],
  },
};

/** For a service that has no copy above. */
export const OTHER_SERVICE: Choice = {
  description: "Advice and hands-on help, for as long as you need it.",
  features: [],
};

export const SESSION_TYPE_COPY: Record<SessionType, { name: string; text: string }> = {
  minutes: {
    name: "Quick Sessions",
    text: "One call about one question. Pay, then choose a time that suits you.",
  },
  hours: {
    name: "Focused Sessions",
    text: "Room to work a problem through, booked over as many calls as it needs.",
  },
  packages: {
    name: "Value Packages",
    text: "A bank of hours for ongoing work, at 5% to 20% off the hourly rate.",
  },
};

/** What each product is good for or includes, by its id. */
export const PRODUCT_FEATURES: Record<string, string[]> = {
  "minutes-15": ["One focused question"],
  "minutes-30": ["A second opinion on a plan"],
  "minutes-45": ["A walk through a problem"],
  "minutes-60": ["A full review, with next steps"],
  "hours-1": ["A review and a follow-up"],
  "hours-2": ["A working session with your team"],
  "hours-3": ["An audit with recommendations"],
  "hours-4": ["A plan from start to finish"],
  "package-starter": ["Email support", "Session notes", "Flexible scheduling"],
  "package-professional": ["Priority email support", "Session notes", "Written action plan"],
  "package-business": ["Phone and email support", "Written action plan", "1-month follow-up"],
  "package-enterprise": ["Dedicated consultant", "Written roadmap", "3-month follow-up"],
};

export const WHY_WE_CHARGE: Intro & { points: Point[] } = {
  eyebrow: "Why we charge for consulting",
  heading: "Free advice is a sales pitch. This is the work itself.",
  text: "A quote for a project is always free. A consultation is different: you leave with answers that you can use, with us or without us.",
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
};
