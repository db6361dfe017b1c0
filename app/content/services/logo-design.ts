import type { StartingText } from "~/domain/pages/schemas";

export const logoDesign: StartingText<"service"> = {
  seo: {
    title: "Logo Design and Brand Identity",
    description:
      "Original logos developed from sketches into a complete kit of marks, colors, type and files for screen, print and signage.",
    keywords: ["logo design", "brand identity", "custom logo", "brand guidelines"],
  },
  hero: {
    headline: "A mark people can draw from memory",
    lede: "Original logos that stay recognizable on a browser tab, a shirt pocket and the side of a truck.",
    image: "/art/services/logo-design.svg",
    imageAlt: "A geometric bird logo on a grid, between color swatches and a drafting compass",
  },
  feature: {
    heading: "One idea, reduced until it is yours",
    paragraphs: [
      "We look at your competitors' marks first, so we know what to avoid. Then we sketch in black and white, because a logo that depends on color or effects will let you down on a rubber stamp.",
      "You see the strongest directions in place on your storefront, packaging or app icon. We refine the one you choose, curve by curve, and hand it over with a short guide anyone can follow.",
    ],
    items: [
      "Brand interview and competitor review",
      "Distinct concepts shown in real settings",
      "Horizontal, stacked and icon versions",
      "Color palette and type pairing",
      "Usage guide with print and web files",
    ],
  },
  cta: { primary: "Design My Logo", secondary: "View Portfolio" },
  benefits: [
    {
      icon: "pen",
      title: "Drawn for you alone",
      text: "Each mark begins as a sketch, with no stock symbols or recycled concepts.",
    },
    {
      icon: "eye",
      title: "Legible when tiny",
      text: "We test at favicon size before we admire it at poster size.",
    },
    {
      icon: "layers",
      title: "A version for every space",
      text: "Wide, square, one-color and reversed artwork is ready when someone asks.",
    },
    {
      icon: "palette",
      title: "Colors that travel",
      text: "Screen and print values are specified so your green stays your green.",
    },
    {
      icon: "message",
      title: "Choices explained",
      text: "Each concept comes with its reasoning, so feedback goes further than taste.",
    },
    {
      icon: "file",
      title: "Rules on a few pages",
      text: "Spacing, minimum size and what not to do, written for people who are not designers.",
    },
  ],
  stats: [
    { value: "500+", label: "Logos created" },
    { value: "100%", label: "Original" },
  ],
  closing: "Tell us the name and what you want it to stand for. We will pick up the pencil.",
};
