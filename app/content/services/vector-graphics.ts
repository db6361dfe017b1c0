import type { StartingText } from "~/domain/pages/schemas";

export const vectorGraphics: StartingText<"service"> = {
  seo: {
    title: "Vector Graphics, Icons and Illustration",
    description:
      "Custom icons, diagrams and vector illustrations that stay sharp at any size, delivered as SVG, AI, EPS and PDF files.",
    keywords: [
      "vector graphics",
      "custom icon design",
      "SVG illustration",
      "vector conversion",
      "infographics",
    ],
  },
  hero: {
    headline: "Sharp at every size",
    lede: "Icons, diagrams and illustrations drawn once and used everywhere, from a button to a building.",
    image: "/art/services/vector-graphics.svg",
    imageAlt: "A pen tool drawing a leaf with anchor points and curve handles",
  },
  feature: {
    heading: "Good vector work shows when you open the file",
    paragraphs: [
      "Automatic tracing leaves lumpy curves and a thicket of stray points. We place each anchor deliberately, name the layers and keep the colors as swatches, so the artwork is as easy to edit as it is to look at.",
      "For a set, we fix the grid, stroke weight and corner radius first. The icon you add next year will look as though it arrived with the rest.",
    ],
    items: [
      "Icon sets on a shared grid",
      "Spot illustrations and patterns",
      "Infographics, maps and technical diagrams",
      "Redrawing of low-resolution artwork",
      "Cut paths for vinyl, engraving and signs",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "View Portfolio" },
  benefits: [
    {
      icon: "expand",
      title: "No upper size limit",
      text: "Curves stay smooth on a trade show wall, with no larger file to hunt for.",
    },
    {
      icon: "zap",
      title: "Light on the page",
      text: "Optimized SVGs load quickly and look exact on high-density screens.",
    },
    {
      icon: "palette",
      title: "Recolored in a moment",
      text: "Change one swatch for a dark theme, a sub-brand or a season.",
    },
    {
      icon: "layers",
      title: "Organized for the next designer",
      text: "Grouped, labeled layers let anyone lift out the part they need.",
    },
    {
      icon: "check",
      title: "Ready for the print shop",
      text: "Outlined type, closed paths and bleeds spare you a call from the printer.",
    },
    {
      icon: "sparkles",
      title: "Prepared for motion",
      text: "Moving parts are drawn separately, so an animator can start right away.",
    },
  ],
  stats: [
    { value: "SVG", label: "For web and apps" },
    { value: "AI", label: "Editable source" },
    { value: "EPS", label: "For sign and print shops" },
    { value: "PDF", label: "For proofs and sharing" },
  ],
  closing: "Send a sketch, a list of icons or the only blurry copy you have left.",
};
