import type { StartingText } from "~/domain/pages/schemas";

// A starting text that describes what the product does. Have it reviewed before going live.
export const privacy: StartingText<"privacy"> = {
  seo: {
    title: "Privacy Policy",
    description:
      "What this site stores about you, why, who else sees it and how to have it removed.",
    keywords: ["privacy policy", "cookies", "personal data"],
  },
  heading: "Privacy Policy",
  lede: "{legalName} keeps what it needs to answer you, deliver your sessions and keep its books. This site carries no advertising and no analytics trackers.",
  sections: [
    {
      title: "What we store",
      paragraphs: [
        "When you send an inquiry: your name, email address and phone number, the service you chose, and your company and message if you give them. We also note the page and the campaign that led you to the form, without a cookie. When you book a call: your name, email address, time zone and topic.",
        "When you have an account: your contact and billing details, time zone, sign-ins, orders, sessions, support tickets and their attachments, the emails we send you and a log of changes to your account and balance. Your password is stored only as a hash.",
        "Our server also sees your network address, which it uses to slow down abuse.",
      ],
    },
    {
      title: "How we use it",
      paragraphs: [
        "We use these details to reply to you, run your account and send you emails about it, such as receipts, calendar invitations, reminders and ticket replies. We do not sell them.",
      ],
    },
    {
      title: "Cookies",
      paragraphs: [
        "One cookie keeps you signed in. Another carries a confirmation message from one page to the next, and lasts a minute at most. Neither follows you to other sites.",
        "Text that you have typed into a form and not yet sent is kept in that browser tab, so that it is not lost. Passwords never are. It goes when you send it, sign out or close the tab.",
      ],
    },
    {
      title: "Who else sees it",
      paragraphs: [
        "Online payments are made on Stripe's own pages. Stripe receives your email address and what you are buying, and we never see your card number.",
        "Our hosting and email providers handle data on our behalf.",
        "{calendlyNote}",
      ],
    },
    {
      title: "Correcting or removing it",
      paragraphs: [
        "You can change your details in the client portal, and you can ask us for a copy of your data or to delete an inquiry or your account.",
        "If you have paid us, we anonymize the account and keep the records of payments and time that our books require. Deleted data remains in backups until they are replaced.",
      ],
    },
    {
      title: "Questions",
      paragraphs: ["Write to {email} or call {phone}."],
    },
  ],
};
