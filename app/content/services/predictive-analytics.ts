import type { StartingText } from "~/domain/pages/schemas";

export const predictiveAnalytics: StartingText<"service"> = {
  seo: {
    title: "Predictive Analytics and Forecasting",
    description:
      "Demand, revenue and churn forecasts built from your history, tested against the past and delivered with honest ranges.",
    keywords: [
      "predictive analytics",
      "demand forecasting",
      "churn prediction",
      "revenue forecasting",
    ],
  },
  hero: {
    headline: "Plan for the quarter you are about to have",
    lede: "Forecasts of demand, revenue and churn that arrive while there is still time to act.",
    image: "/art/services/predictive-analytics.svg",
    imageAlt: "A rising chart whose trend continues inside a crystal ball",
  },
  feature: {
    heading: "A forecast should say how sure it is",
    paragraphs: [
      "One number invites false confidence. We give you the likely figure and the range around it, built from your sales history, seasons, prices and promotions, so you can choose how much cushion to carry.",
      "Before you rely on it, we wind the clock back and ask the model to predict months you have already lived through. You see where it would have been right, where it would have missed and how it compares with your current method.",
    ],
    items: [
      "Demand forecasts by product and location",
      "Revenue and cash flow projections",
      "Early warning of customers likely to leave",
      "Staffing and maintenance planning",
      "What-if scenarios for price and promotion",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "cart",
      title: "Better-sized orders",
      text: "Buy for the demand that is coming and keep less cash on the shelf.",
    },
    {
      icon: "users",
      title: "Time to save an account",
      text: "Falling usage raises a flag well ahead of the renewal conversation.",
    },
    {
      icon: "clock",
      title: "Shifts that match the rush",
      text: "Schedule people for the hours when customers will turn up.",
    },
    {
      icon: "target",
      title: "Decisions rehearsed",
      text: "Try a price change on the model before trying it on your market.",
    },
    {
      icon: "check",
      title: "A visible track record",
      text: "Each forecast is kept and scored against what happened, for your whole team to see.",
    },
    {
      icon: "refresh",
      title: "Never last month's view",
      text: "Projections update as new sales land, with no workbook to rebuild.",
    },
  ],
  stats: [{ value: "92%", label: "Accuracy" }],
  closing: "Which number do you most wish you knew in advance? Let's start with that one.",
};
