import type { StartingText } from "~/domain/pages/schemas";

export const pipelineManagement: StartingText<"service"> = {
  seo: {
    title: "Sales Pipeline Management Systems",
    description:
      "Visual sales pipelines with clear stages, stalled-deal alerts and weighted forecasts based on how your deals really close.",
    keywords: [
      "pipeline management",
      "sales pipeline software",
      "deal tracking",
      "sales forecasting",
    ],
  },
  hero: {
    headline: "See every deal and its next step",
    lede: "One board shows what is moving, what is stuck and what is likely to close this month.",
    image: "/art/services/pipeline-management.svg",
    imageAlt: "A deal card moving across a four-stage board toward a trophy",
  },
  feature: {
    heading: "Stages that mean the same to everyone",
    paragraphs: [
      "When qualified means one thing to one rep and something else to the next, the forecast is a guess. We help you define each stage by something the buyer has done, such as confirming a budget or requesting a contract.",
      "Then we build the board around those definitions. Each deal carries an owner, a value and a dated next action, and the weekly meeting can go to strategy instead of status.",
    ],
    items: [
      "Drag-and-drop deal boards",
      "Entry and exit criteria for each stage",
      "Separate pipelines for new sales and renewals",
      "Forecasts weighted by past win rates",
      "Win and loss reasons captured at close",
    ],
  },
  cta: { primary: "Start Your Project", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "eye",
      title: "The month at a glance",
      text: "Filter by rep, region or product and watch the stage totals follow.",
    },
    {
      icon: "bell",
      title: "Stalls flagged early",
      text: "A deal that outstays its stage prompts the owner before the buyer forgets you.",
    },
    {
      icon: "chart",
      title: "A forecast you can defend",
      text: "Probabilities come from your own closing history, not from optimism.",
    },
    {
      icon: "search",
      title: "Bottlenecks exposed",
      text: "Time in stage shows whether the wait is in demos, pricing or legal.",
    },
    {
      icon: "users",
      title: "Coaching with specifics",
      text: "Managers see where each rep loses deals and can help with that step.",
    },
    {
      icon: "check",
      title: "Clean handoffs",
      text: "A won deal reaches delivery with its scope, contacts and promises attached.",
    },
  ],
  closing: "List your open deals for us, however roughly, and we will turn them into a pipeline.",
};
