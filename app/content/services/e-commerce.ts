import type { StartingText } from "~/domain/pages/schemas";

export const eCommerce: StartingText<"service"> = {
  seo: {
    title: "E-commerce Development for Online Stores",
    description:
      "Online stores with clear product pages, short checkouts and payments, shipping and inventory that work together from the first order.",
    keywords: [
      "e-commerce development",
      "online store design",
      "checkout optimization",
      "payment integration",
    ],
  },
  hero: {
    headline: "From first look to paid order",
    lede: "Online stores where products are easy to find, checkout is short and the back office keeps up.",
    image: "/art/services/e-commerce.svg",
    imageAlt: "A storefront with a striped awning, a shopping bag and a payment card",
  },
  feature: {
    heading: "Every step to the cart is a place to lose a sale",
    paragraphs: [
      "Shoppers leave over small things: a filter that hides their size, a shipping cost that appears too late, an account they never wanted. We walk the route from search to receipt and take those things out.",
      "Behind the counter, each order updates stock, works out tax and reaches whoever packs the box. Your team runs the store from one place, with nothing to retype.",
    ],
    items: [
      "Catalogs with variants, bundles and filters",
      "Guest checkout with cards and digital wallets",
      "Live shipping rates and sales tax",
      "Discount codes, gift cards and subscriptions",
      "Migration of products, customers and orders",
    ],
  },
  cta: { primary: "Start Your Project", secondary: "View Our Work" },
  benefits: [
    {
      icon: "cart",
      title: "A shorter checkout",
      text: "Few fields, the full price up front and no forced sign-up between a shopper and the pay button.",
    },
    {
      icon: "search",
      title: "Products people can find",
      text: "Search that forgives a typo, and filters named the way your customers talk.",
    },
    {
      icon: "shield",
      title: "Safer payments",
      text: "Card details go straight to the payment provider and never rest on your server.",
    },
    {
      icon: "refresh",
      title: "Stock that stays true",
      text: "Counts update across your channels, so you do not sell the last one twice.",
    },
    {
      icon: "message",
      title: "Carts brought back",
      text: "A well-timed reminder returns shoppers to the exact cart they left.",
    },
    {
      icon: "chart",
      title: "Numbers by product",
      text: "See what is viewed, what is bought and where the rest of the visits end.",
    },
  ],
  stats: [
    { value: "150+", label: "Stores built" },
    { value: "45%", label: "Average conversion" },
  ],
  process: {
    heading: "Seven steps to opening day and the orders after it",
    cta: "Get Started Today",
    steps: [
      {
        title: "Store Strategy",
        duration: "1-2 weeks",
        text: "We study your catalog, margins and fulfillment, and choose the platform to suit.",
      },
      {
        title: "Storefront Design",
        duration: "2-3 weeks",
        text: "Category, product and cart pages are designed around your real merchandise.",
      },
      {
        title: "Store Development",
        duration: "3-5 weeks",
        text: "We build the storefront and load products, variants and customer accounts.",
      },
      {
        title: "Payments & Shipping",
        duration: "1-2 weeks",
        text: "Payment providers, tax rules, carriers and inventory are connected.",
      },
      {
        title: "Order Testing",
        duration: "1-2 weeks",
        text: "We place, decline, cancel and refund orders until every route behaves.",
      },
      {
        title: "Launch & Training",
        duration: "1 week",
        text: "The store opens, with your team practiced at handling its orders.",
      },
      {
        title: "Growth & Support",
        duration: "Ongoing",
        text: "We follow where shoppers hesitate and improve those pages first.",
      },
    ],
  },
  closing: "Show us what you sell and how it ships, and we will map out the store.",
};
