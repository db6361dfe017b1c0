import type { StartingText } from "~/domain/pages/schemas";

export const contact: StartingText<"contact"> = {
  seo: {
    title: "Contact Us for a Free Quote",
    description:
      "Tell us about your web, AI, CRM or creative project. We respond within {responseTime}, Monday through Friday.",
    keywords: ["contact", "free quote", "web development quote", "{place} agency"],
  },
  hero: {
    name: "Contact",
    headline: "Tell us what you have in mind",
    lede: "A few lines are enough. We will come back with questions, ideas and a free quote.",
    image: "/art/contact.svg",
    imageAlt: "A letter in an open envelope, with a paper plane flying off",
  },
  form: {
    heading: "Send us a message",
    prompt: "What are you trying to do, and by when?",
    promise:
      "We've received your inquiry and will respond within {responseTime} Monday through Friday.",
  },
  panel: {
    heading: "Contact Information",
    emailNote: "General inquiries",
    responseTime: "We respond within {responseTime}",
    responseNote: "On business days",
    reach: "Serving clients nationwide",
  },
  actions: { heading: "Quick Actions", consult: "Book Consultation", services: "Browse Services" },
};
