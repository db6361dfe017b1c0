import type { StartingText } from "~/domain/pages/schemas";

export const adDesign: StartingText<"service"> = {
  seo: {
    title: "Ad Design for Social, Display and Print",
    description:
      "Campaign concepts, headlines and ad artwork for social, display, print and outdoor, sized for each placement and ready to test.",
    keywords: ["ad design", "social media ads", "display banner design", "print advertising"],
  },
  hero: {
    headline: "Ads that earn the second look",
    lede: "One sharp idea, written and designed for the feed, the page and the roadside.",
    image: "/art/services/ad-design.svg",
    imageAlt: "A megaphone pointing at a billboard and a social ad on a phone",
  },
  feature: {
    heading: "Say one thing, and make it land",
    paragraphs: [
      "An ad gets a glance. We decide with you what that glance should deliver, then write the headline and make the image together so that neither is just decoration for the other.",
      "Each placement is composed separately: a vertical story is not a cropped banner. We supply variants that differ in one way at a time, so your results show what to make more of.",
    ],
    items: [
      "Campaign concept and headline writing",
      "Feed, story and carousel ads",
      "Static and animated display banners",
      "Magazine, direct mail and billboard artwork",
      "Matching landing page visuals",
    ],
  },
  cta: { primary: "Start Your Campaign", secondary: "View Portfolio" },
  benefits: [
    {
      icon: "target",
      title: "Aimed at someone",
      text: "A stranger and a returning shopper need different reasons to click, and get them.",
    },
    {
      icon: "eye",
      title: "Read in passing",
      text: "Offer, brand and action are clear at scrolling speed or driving speed.",
    },
    {
      icon: "devices",
      title: "Made to the placement",
      text: "Sizes, safe areas and file weights follow each publisher's specifications.",
    },
    {
      icon: "chart",
      title: "Set up for testing",
      text: "Clearly named variants make it plain which headline or image won.",
    },
    {
      icon: "palette",
      title: "Recognizably one campaign",
      text: "The poster reminds people of the post, and both look like you.",
    },
    {
      icon: "refresh",
      title: "Easy to freshen",
      text: "Swap the offer or the season when an audience tires, and keep the idea.",
    },
  ],
  stats: [
    { value: "300+", label: "Ads designed" },
    { value: "85%", label: "Higher click-through" },
  ],
  closing: "Give us the offer, the audience and the launch date, and we will bring the idea.",
};
