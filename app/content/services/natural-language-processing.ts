import type { StartingText } from "~/domain/pages/schemas";

export const naturalLanguageProcessing: StartingText<"service"> = {
  seo: {
    title: "Natural Language Processing Services",
    description:
      "Language tools that sort messages, extract details from documents, gauge sentiment and answer questions from your own content.",
    keywords: [
      "natural language processing",
      "sentiment analysis",
      "document extraction",
      "chatbot development",
    ],
  },
  hero: {
    headline: "Read every message, at any volume",
    lede: "Software that sorts, summarizes and answers the emails, reviews and documents piling up unread.",
    image: "/art/services/natural-language-processing.svg",
    imageAlt: "Speech bubbles with highlighted phrases, a voice waveform and a sentiment gauge",
  },
  feature: {
    heading: "Your customers have already told you",
    paragraphs: [
      "The reason for a cancellation is in a support ticket. The renewal date is deep in a contract. We build systems that find those details in ordinary writing and file them where you can count and act on them.",
      "We test against your real text, with its typos, jargon and sarcasm. Assistants answer from documents you have approved, show the passage they used and pass the conversation to a person when they are unsure.",
    ],
    items: [
      "Ticket and email routing by intent",
      "Sentiment and topic analysis of reviews",
      "Names, dates and amounts pulled from documents",
      "Search by meaning across your knowledge base",
      "Chat assistants with human handoff",
    ],
  },
  cta: { primary: "Get Your Free Quote", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "message",
      title: "An inbox that sorts itself",
      text: "Billing questions go to billing, and the angry message goes to the top.",
    },
    {
      icon: "file",
      title: "Long documents, short answers",
      text: "Get the clause or the summary, with a link back to the original wording.",
    },
    {
      icon: "users",
      title: "Many languages, one queue",
      text: "Customers write in their own language and your team sees consistent categories.",
    },
    {
      icon: "search",
      title: "Search that gets the point",
      text: "A query for a refund also finds the article about getting money back.",
    },
    {
      icon: "chart",
      title: "Themes you can count",
      text: "Scattered comments become a ranked list of what people praise and what they resent.",
    },
    {
      icon: "lock",
      title: "Personal details masked",
      text: "Names and account numbers can be removed before any text is analyzed.",
    },
  ],
  stats: [
    { value: "25+", label: "Languages" },
    { value: "1M+", label: "Texts processed" },
  ],
  closing:
    "Share a sample of the text you cannot keep up with, and we will show you what is in it.",
};
