import type { StartingText } from "~/domain/pages/schemas";

export const customWebsites: StartingText<"service"> = {
  seo: {
    title: "Custom Website Design and Development",
    description:
      "Custom websites planned, designed and coded around your customers: fast on a phone, structured for search and supported after launch.",
    keywords: [
      "custom website design",
      "responsive web design",
      "business website development",
      "website redesign",
    ],
  },
  hero: {
    headline: "A website cut to fit your business",
    lede: "Designed from a blank page, quick on any screen and clear about what a visitor should do next.",
    image: "/art/services/custom-websites.svg",
    imageAlt: "A browser window and a phone showing the same page layout",
  },
  feature: {
    heading: "Start with your customer, not a template",
    paragraphs: [
      "A template decides what you can say before you have said it. We start with the questions your buyers ask, put the answers in the order they need them, and design each page around one next step.",
      "You click through a prototype before we write production code, so changes of mind happen while they are still cheap. Then we build it, test it on real phones and move your old addresses over with care.",
    ],
    items: [
      "Site map and page-by-page content plan",
      "Clickable prototype for phone and desktop",
      "Forms that deliver to your inbox or CRM",
      "Redirects from every page of your old site",
      "Keyboard and screen reader checks",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "View Our Work" },
  benefits: [
    {
      icon: "zap",
      title: "Fast performance",
      text: "Sized images and very little script, so the page is there before a visitor thinks of leaving.",
    },
    {
      icon: "devices",
      title: "Mobile-first design",
      text: "We draw the smallest screen first, with tap targets and menus made for thumbs.",
    },
    {
      icon: "search",
      title: "SEO-optimized structure",
      text: "Meaningful headings, readable addresses and structured data tell search engines what each page is for.",
    },
    {
      icon: "shield",
      title: "Secure and reliable",
      text: "Encrypted connections, validated forms and backups are part of the build from the first day.",
    },
    {
      icon: "code",
      title: "Clean, maintainable code",
      text: "Documented and conventional, so any capable developer can pick it up years from now.",
    },
    {
      icon: "users",
      title: "Ongoing support",
      text: "The people who built the site stay on hand for updates, fixes and the next idea.",
    },
  ],
  stats: [
    { value: "50+", label: "Projects delivered" },
    { value: "99%", label: "Client satisfaction" },
  ],
  process: {
    heading: "Seven steps from first call to launch and beyond",
    cta: "Get Started Today",
    steps: [
      {
        title: "Discovery & Strategy",
        duration: "1-2 weeks",
        text: "We learn who visits, what they need and what counts as success, then agree on the site map.",
      },
      {
        title: "Design & Prototyping",
        duration: "2-3 weeks",
        text: "Wireframes become finished layouts you can click through on your own phone.",
      },
      {
        title: "Development & Integration",
        duration: "3-6 weeks",
        text: "We code the pages and connect your forms, analytics and other tools.",
      },
      {
        title: "Testing & Optimization",
        duration: "1-2 weeks",
        text: "Each page is checked across browsers for speed, accessibility and broken paths.",
      },
      {
        title: "Review & Refinement",
        duration: "1 week",
        text: "Your team uses the private preview, and we work through the notes.",
      },
      {
        title: "Launch & Deployment",
        duration: "3-5 days",
        text: "We point the domain, switch on redirects and watch the first visits arrive.",
      },
      {
        title: "Maintenance & Support",
        duration: "Ongoing",
        text: "Updates, backups and small improvements keep the site in launch-day shape.",
      },
    ],
  },
  closing:
    "Tell us what your current site fails to say, and we will show you how a new one could say it.",
};
