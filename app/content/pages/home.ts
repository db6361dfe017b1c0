import type { StartingText } from "~/domain/pages/schemas";

export const home: StartingText<"home"> = {
  seo: {
    title: "Web Development, AI, CRM and Creative Services",
    description:
      "A {place} agency building websites, AI tools, CRM systems and brands since {founded}. Get a free quote, or buy expert time by the minute.",
    keywords: [
      "web development agency",
      "AI integration",
      "CRM solutions",
      "creative services",
      "{place}",
    ],
  },
  hero: {
    headline: "Digital work that’s worth",
    emphasis: "every minute.",
    secondHeadline:
      "Web, AI, CRM and creative, from one team that has been building since {founded}.",
    primaryCta: "Get Your Free Quote",
    secondaryCta: "Explore Services",
    image: "/art/home.svg",
    imageAlt:
      "A clock dial whose quarters show a website, a neural network, a customer record and a pen",
  },
  services: {
    eyebrow: "What we do",
    heading: "Four disciplines. One team to call.",
    text: "The site, the data behind it and the brand on top work better when the same people think about all three.",
  },
  experience: {
    eyebrow: "{years} years of experience",
    heading: "We were building for the web while it still came with a dial tone.",
    text: "{decades} of platforms coming and going have taught us which ideas last. You get new tools where they help, proven ones where they matter, and a straight answer about which is which.",
    link: "Read our story",
    image: "/art/about.svg",
    imageAlt: "",
  },
  technology: {
    eyebrow: "Technology expertise",
    heading: "The right tool, for a reason we can explain",
    text: "We favor well-supported technology that your next developer will already know.",
    areas: [
      { name: "Interfaces", tools: ["React", "TypeScript", "Next.js", "Vue", "Tailwind CSS"] },
      { name: "Servers and data", tools: ["Node.js", "Python", "PHP", "PostgreSQL", "GraphQL"] },
      { name: "Machine learning", tools: ["PyTorch", "TensorFlow", "OpenCV", "Language models"] },
      {
        name: "Business platforms",
        tools: ["WordPress", "Shopify", "Salesforce", "HubSpot", "Stripe"],
      },
      { name: "Design and motion", tools: ["Figma", "Illustrator", "After Effects", "Blender"] },
    ],
  },
  projects: {
    eyebrow: "Featured projects",
    heading: "Everyday problems, properly solved",
    link: "See all projects",
  },
  process: {
    eyebrow: "How we work",
    heading: "Four steps, and you can see every one",
    steps: [
      {
        title: "Discovery & Planning",
        text: "We ask until we understand the problem, then put scope, schedule and price in writing.",
      },
      {
        title: "Development & Testing",
        text: "We build in short rounds. Each one ends with something you can click and comment on.",
      },
      {
        title: "Quality Assurance",
        text: "Real devices, real data and a keyboard-only pass find the faults before your customers do.",
      },
      {
        title: "Launch & Support",
        text: "We go live together, show your team around and stay on hand for what comes next.",
      },
    ],
  },
  reasons: {
    eyebrow: "Why choose us",
    heading: "Small enough to know you. Seasoned enough to tell you no.",
    points: [
      {
        title: "Talk to the builders",
        text: "The people on your first call are the people who do the work, so nothing is lost in the retelling.",
      },
      {
        title: "Made to fit",
        text: "We start from how your business runs, and recommend something off the shelf when that would serve you better.",
      },
      {
        title: "Every minute accounted for",
        text: "Your client portal shows the time you bought, the time we used and the time you have left.",
      },
      {
        title: "Here after launch",
        text: "Support runs 24/7, from a team that knows why your system was built the way it was.",
      },
    ],
  },
  rates: {
    heading: "Just need an expert for half an hour?",
    text: "Buy consulting time by the minute, by the hour or in a discounted package.",
    cta: "Book Consultation",
  },
  closing: {
    heading: "Have something in mind? Let’s make time for it.",
    text: "Tell us what you are trying to do. The quote is free, and we reply within {responseTime} on business days.",
    cta: "Start Your Project",
  },
};
