import type { StartingText } from "~/domain/pages/schemas";

// A starting text that describes what the product does. Have it reviewed before going live.
export const terms: StartingText<"terms"> = {
  seo: {
    title: "Terms of Service",
    description: "How accounts, prepaid consulting time, bookings, payments and refunds work.",
    keywords: ["terms of service", "consulting terms", "refunds"],
  },
  heading: "Terms of Service",
  lede: "These terms cover this website and the consulting time that {legalName} sells through it. Project work is agreed separately, in writing.",
  sections: [
    {
      title: "Your account",
      paragraphs: [
        "You need an account to buy time, book sessions or open a support ticket. Give us accurate details, keep your password to yourself and tell us if you think somebody else has used it.",
        "We may disable an account that is used unlawfully or to harm the site or its other users.",
      ],
    },
    {
      title: "Prices and payment",
      paragraphs: [
        "Prices are in {currency}. The price of an order is fixed when you place it, and a later change of rates does not affect it.",
        "You pay through Stripe or by invoice, whichever is offered at checkout. Time is added to your balance once the payment is confirmed, and your receipt is kept in the client portal.",
      ],
    },
    {
      title: "How your time is counted",
      paragraphs: [
        "Time is bought for one service area. Booking a session reserves its minutes. When the session ends we use the minutes that the timer ran, rounded up to a whole minute, and return the rest to your balance unless it has expired. Prepaid time is never charged again.",
        "Time does not expire unless an expiry date is shown beside it in the client portal. Time that expires soonest is used first, and then the oldest.",
        "If we agree on a session to be paid afterwards, we bill it in proportion to the time used.",
      ],
    },
    {
      title: "Moving or cancelling a session",
      paragraphs: [
        "You can move or cancel a booking in the client portal with at least {noticeHours} hours' notice, and a cancelled session's minutes return to your balance unless they have expired. With less notice, please contact us. If you miss a session, we may count its minutes as used.",
      ],
    },
    {
      title: "Refunds and disputes",
      paragraphs: [
        "To ask for a refund, contact us. A refund removes the matching share of the time you bought, which may cancel future bookings that depend on it.",
        "While a payment is disputed with your bank, the time it bought cannot be used.",
      ],
    },
    {
      title: "Questions",
      paragraphs: ["Write to {email} or call {phone}."],
    },
  ],
};
