import type { StartingText } from "~/domain/pages/schemas";

export const projects: StartingText<"projects"> = {
  seo: {
    title: "Projects and Case Studies",
    description:
      "A look at our work from more than {years} years and {projects} projects: online stores, CRM systems and forecasting tools built around real businesses.",
    keywords: ["web development portfolio", "CRM case study", "AI case study", "agency projects"],
  },
  hero: {
    name: "Projects",
    headline: "{projects}+ projects in {years}+ years",
    lede: "Each began with somebody describing a problem. Here are three, and what we did about them.",
    image: "/art/projects.svg",
    imageAlt: "A fan of finished websites and dashboards with a rosette",
  },
  labels: { challenge: "Challenge", approach: "Approach", outcome: "Outcome" },
  record: {
    eyebrow: "Track record",
    heading: "{decades} of finished work",
    link: "Read our story",
  },
  closing: {
    heading: "Want to see work like yours?",
    text: "Tell us your field and what you need, and we will talk you through the closest thing we have built.",
    cta: "Discuss Your Project",
  },
};
