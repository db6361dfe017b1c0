import type { StartingText } from "~/domain/pages/schemas";

export const digitalArt: StartingText<"service"> = {
  seo: {
    title: "Custom Digital Art and Illustration",
    description:
      "Commissioned digital paintings, characters, covers and concept art, developed from thumbnail sketches to print-ready finals.",
    keywords: [
      "digital art commission",
      "custom illustration",
      "concept art",
      "character design",
      "cover art",
    ],
  },
  hero: {
    headline: "The picture that does not exist yet",
    lede: "Commissioned scenes, characters and cover art for the ideas no stock library can match.",
    image: "/art/services/digital-art.svg",
    imageAlt: "A stylus painting a mountain sunset on a tablet, beside a color wheel",
  },
  feature: {
    heading: "Watch it grow from a thumbnail",
    paragraphs: [
      "A commission begins with mood: references you love, a few you do not, and where the piece will hang or appear. We answer with small, rough compositions that are quick to compare and painless to discard.",
      "You choose a sketch, then a color study, and only then do we paint the detail. By the time the final arrives, you have had a hand in every large decision.",
    ],
    items: [
      "Editorial and campaign illustration",
      "Characters and mascots with pose sheets",
      "Book, album and podcast covers",
      "Concept art for products and games",
      "Large-format pieces for walls and events",
    ],
  },
  cta: { primary: "Commission Your Digital Artwork", secondary: "View Portfolio" },
  benefits: [
    {
      icon: "sparkles",
      title: "Seen nowhere else",
      text: "Your image will not turn up in a competitor's brochure.",
    },
    {
      icon: "palette",
      title: "A style chosen for the story",
      text: "Painterly, graphic or retro, the treatment follows the subject and the audience.",
    },
    {
      icon: "eye",
      title: "No big reveal to fear",
      text: "Sketch and color approvals keep the finished piece close to what you pictured.",
    },
    {
      icon: "users",
      title: "Characters who stay themselves",
      text: "Turnarounds and expressions keep a mascot consistent from scene to scene.",
    },
    {
      icon: "expand",
      title: "Painted for its final size",
      text: "Resolution and color profile are set for the wall, page or screen from the start.",
    },
    {
      icon: "file",
      title: "Usage in writing",
      text: "Where and how you can use the work is agreed before the first sketch.",
    },
  ],
  closing: "Describe the image in your head, even badly. Finding it is our part.",
};
