import type { StartingText } from "~/domain/pages/schemas";

export const salesAutomation: StartingText<"service"> = {
  seo: {
    title: "Sales Automation and Lead Follow-Up",
    description:
      "Automatic lead routing, follow-up sequences, quotes and activity logging that leave your sales team more time for conversations.",
    keywords: [
      "sales automation",
      "lead routing",
      "lead scoring",
      "email sequences",
      "quote automation",
    ],
  },
  hero: {
    headline: "Never let a warm lead go cold",
    lede: "Routing, follow-ups and paperwork run themselves, so your reps can stay in the conversation.",
    image: "/art/services/sales-automation.svg",
    imageAlt: "Leads entering a funnel that sends out a paper plane, beside stacks of coins",
  },
  feature: {
    heading: "The follow-up that always gets sent",
    paragraphs: [
      "Deals are often lost to silence: the inquiry that sat over a weekend, the quote nobody chased. We take the habits of your most organized rep and make them the default for every lead.",
      "Messages are written in your voice and come from the person who owns the account. The moment a prospect replies, the sequence stops and a human takes over.",
    ],
    items: [
      "Lead capture from forms, ads and email",
      "Scoring and assignment by territory or rotation",
      "Follow-up sequences that stop on reply",
      "Quotes generated from deal details",
      "Meeting booking and activity logging",
    ],
  },
  cta: { primary: "Automate Today", secondary: "Explore Solutions" },
  benefits: [
    {
      icon: "zap",
      title: "A prompt first reply",
      text: "New inquiries get an answer and an owner while they still remember writing.",
    },
    {
      icon: "target",
      title: "Best prospects on top",
      text: "Fit and recent interest set the order of each rep's call list.",
    },
    {
      icon: "message",
      title: "Persistence with manners",
      text: "Sensible spacing, quiet hours and honored opt-outs protect your name.",
    },
    {
      icon: "file",
      title: "Quotes without the copy and paste",
      text: "Current prices and approved terms flow into a document ready to sign.",
    },
    {
      icon: "clock",
      title: "No end-of-week data entry",
      text: "Emails and meetings attach themselves to the right deal.",
    },
    {
      icon: "chart",
      title: "Proof of what works",
      text: "Compare sequences by meetings booked and retire the weak ones.",
    },
  ],
  stats: [
    { value: "450%", label: "ROI" },
    { value: "75%", label: "Time saved" },
  ],
  closing: "Tell us what happens after a lead comes in today, and we will find where it waits.",
};
