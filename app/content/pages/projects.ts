export const projects = {
  seo: {
    title: "Projects and Case Studies",
    description:
      "A look at our work from more than 30 years and 500 projects: online stores, CRM systems and forecasting tools built around real businesses.",
    keywords: ["web development portfolio", "CRM case study", "AI case study", "agency projects"],
  },
  hero: {
    headline: "500+ projects in 30+ years",
    lede: "Each began with somebody describing a problem. Here are three, and what we did about them.",
    image: "/art/projects.svg",
    imageAlt: "A fan of finished websites and dashboards with a rosette",
  },
  record: {
    eyebrow: "Track record",
    heading: "Three decades of finished work",
    link: "Read our story",
  },
  closing: {
    heading: "Want to see work like yours?",
    text: "Tell us your field and what you need, and we will talk you through the closest thing we have built.",
    cta: "Discuss Your Project",
  },
};
