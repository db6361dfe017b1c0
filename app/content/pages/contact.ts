export const contact = {
  seo: {
    title: "Contact Us for a Free Quote",
    description:
      "Tell us about your web, AI, CRM or creative project. We respond within 24 hours, Monday through Friday.",
    keywords: ["contact", "free quote", "web development quote", "North Carolina agency"],
  },
  hero: {
    headline: "Tell us what you have in mind",
    lede: "A few lines are enough. We will come back with questions, ideas and a free quote.",
    image: "/art/contact.svg",
    imageAlt: "A letter in an open envelope, with a paper plane flying off",
  },
  formHeading: "Send us a message",
  responseTime: "We respond within 24 hours",
  reach: "Serving clients nationwide",
};

export type ContactCopy = typeof contact;
