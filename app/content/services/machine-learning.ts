import type { StartingText } from "~/domain/pages/schemas";

export const machineLearning: StartingText<"service"> = {
  seo: {
    title: "Machine Learning Solutions for Business",
    description:
      "Custom machine learning models for scoring, recommendations and anomaly detection, trained on your data and monitored in production.",
    keywords: [
      "machine learning solutions",
      "custom ML models",
      "recommendation engine",
      "anomaly detection",
    ],
  },
  hero: {
    headline: "Models trained on what you know",
    lede: "Turn years of records into software that scores, sorts and recommends as new cases arrive.",
    image: "/art/services/machine-learning.svg",
    imageAlt: "A neural network of small dials sorting shapes into one confident answer",
  },
  feature: {
    heading: "A model has to beat the simple answer",
    paragraphs: [
      "We begin with one decision you make over and over, and measure how well a plain rule handles it. That is the baseline. A model earns its place only by doing better on records it has never seen.",
      "If your data cannot support the idea, you hear that early. If it can, we put the model inside the tools your team already uses and watch for the moment the world drifts away from its training.",
    ],
    items: [
      "Data audit and feasibility study",
      "Classification and scoring models",
      "Product and content recommendations",
      "Fraud and anomaly detection",
      "Deployment, monitoring and retraining",
    ],
  },
  cta: { primary: "Start Your Project", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "database",
      title: "Fitted to your data",
      text: "The model learns from your customers and your edge cases, not an industry average.",
    },
    {
      icon: "target",
      title: "Measured on what matters",
      text: "We weigh a missed case against a false alarm by what each one costs you.",
    },
    {
      icon: "eye",
      title: "Reasons with each score",
      text: "Staff see which factors moved a result and can overrule it.",
    },
    {
      icon: "plug",
      title: "Out of the notebook",
      text: "Predictions arrive through an API, inside the screen where the decision is made.",
    },
    {
      icon: "refresh",
      title: "Kept current",
      text: "Drift checks show when accuracy slips and it is time to retrain.",
    },
    {
      icon: "shield",
      title: "Checked for blind spots",
      text: "We compare errors across groups of cases before anything goes live.",
    },
  ],
  stats: [
    { value: "95%", label: "Accuracy" },
    { value: "50+", label: "Models" },
  ],
  closing:
    "Bring one repeated decision and the records behind it. We will tell you whether a model can help.",
};
