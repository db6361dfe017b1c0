import type { StartingText } from "~/domain/pages/schemas";

export const cmsDevelopment: StartingText<"service"> = {
  seo: {
    title: "CMS Development and Content Migration",
    description:
      "Content management systems shaped around your editors, with reusable blocks, previews, approvals and a careful move from your old site.",
    keywords: ["CMS development", "headless CMS", "content migration", "content management system"],
  },
  hero: {
    headline: "Publish without calling a developer",
    lede: "A content system your team can learn quickly, and a design that holds together whoever is typing.",
    image: "/art/services/cms-development.svg",
    imageAlt: "A content block being dragged into a page, beside a pencil",
  },
  feature: {
    heading: "An editor that speaks your language",
    paragraphs: [
      "If you publish events, recipes or job openings, your editing screen should have a form for exactly that. We model your content first, then give each type the fields it needs and none that it does not.",
      "Editors assemble pages from blocks that are already on brand, preview the result and schedule it. Whether a traditional or a headless system suits you is a choice we make together, after watching how you publish.",
    ],
    items: [
      "Content types modeled on what you publish",
      "Drag-and-drop page blocks",
      "Drafts, previews and scheduled releases",
      "Media library with automatic resizing",
      "Migration of existing pages, and editor training",
    ],
  },
  cta: { primary: "Build My CMS", secondary: "View Our Work" },
  benefits: [
    {
      icon: "pen",
      title: "Edits on your schedule",
      text: "Correct a price or post an announcement the moment you need to.",
    },
    {
      icon: "layers",
      title: "Layouts that hold",
      text: "Blocks carry their own spacing and type, so a rushed edit still looks designed.",
    },
    {
      icon: "users",
      title: "Review before release",
      text: "Writers draft, editors approve and only the right people can publish.",
    },
    {
      icon: "refresh",
      title: "An undo for everything",
      text: "Compare any two revisions and bring back the one that was better.",
    },
    {
      icon: "devices",
      title: "Write once, use anywhere",
      text: "The same entry can feed your site, your app and your newsletter.",
    },
    {
      icon: "search",
      title: "Search fields in plain sight",
      text: "Titles, descriptions and share images sit next to the copy they describe.",
    },
  ],
  stats: [
    { value: "100+", label: "CMS platforms built" },
    { value: "24/7", label: "Support" },
  ],
  closing: "Tell us which update you dread making, and we will design the editor around it.",
};
