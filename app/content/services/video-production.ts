import type { StartingText } from "~/domain/pages/schemas";

export const videoProduction: StartingText<"service"> = {
  seo: {
    title: "Video Production, Editing and Motion Graphics",
    description:
      "Brand films, product demos and animated explainers, taken from script and storyboard through filming, editing and 4K delivery.",
    keywords: [
      "video production",
      "explainer video",
      "product video",
      "motion graphics",
      "video editing",
    ],
  },
  hero: {
    headline: "Worth watching to the end",
    lede: "Brand films, product demos and explainers, from the first line of script to the final mix.",
    image: "/art/services/video-production.svg",
    imageAlt: "A film camera beside a video player and an editing timeline",
  },
  feature: {
    heading: "The best edits happen before the shoot",
    paragraphs: [
      "Changing a sentence costs little; repeating a shoot day costs a lot. You approve the script and storyboard first, so everyone arrives knowing which shots we need and why.",
      "We plan the short cuts at the same time as the main film. The same footage can then open your home page, run as a vertical ad and loop silently at a trade show.",
    ],
    items: [
      "Scriptwriting and storyboards",
      "Interview, product and location filming",
      "Animation and motion graphics",
      "Editing, color grading and sound mixing",
      "Captions and cuts for each platform",
    ],
  },
  cta: { primary: "Start Your Project", secondary: "View Our Work" },
  benefits: [
    {
      icon: "eye",
      title: "An opening that holds",
      text: "We lead with the part your viewer cares about and save the logo for later.",
    },
    {
      icon: "expand",
      title: "Detail to spare",
      text: "A 4K master stays crisp on a big screen and leaves room to reframe.",
    },
    {
      icon: "users",
      title: "Comfortable on camera",
      text: "We interview instead of handing out lines, so your people sound like themselves.",
    },
    {
      icon: "sparkles",
      title: "The invisible, shown",
      text: "Animation explains the software or process that a lens cannot see.",
    },
    {
      icon: "message",
      title: "Clear with the sound off",
      text: "Checked captions and on-screen titles carry the story in a quiet office.",
    },
    {
      icon: "clock",
      title: "Notes by the second",
      text: "Comment on the exact frame and see it addressed in the next cut.",
    },
  ],
  stats: [
    { value: "200+", label: "Videos produced" },
    { value: "4K", label: "Resolution" },
  ],
  closing: "Tell us what a viewer should do when the video ends, and we will write toward it.",
};
