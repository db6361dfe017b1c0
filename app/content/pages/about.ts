import type { StartingText } from "~/domain/pages/schemas";

export const about: StartingText<"about"> = {
  seo: {
    title: "About Us: Building for the Web Since {founded}",
    description:
      "The history, mission and values of a small {place} agency with more than {years} years and {projects} projects behind it.",
    keywords: ["about us", "{place} web agency", "technology agency history"],
  },
  hero: {
    name: "About us",
    headline: "{yearsInWords} in, and still curious",
    lede: "A small {place} agency that grew up with the web and serves clients nationwide.",
    image: "/art/about.svg",
    imageAlt: "An early computer, an hourglass, a laptop and a phone along a timeline",
  },
  story: {
    eyebrow: "Our story",
    heading: "The tools keep changing. The job has not.",
    paragraphs: [
      "We opened in {founded}, when a business website was a novelty and the first task was explaining what one was for. Explaining things plainly turned out to be the most durable skill we have.",
      "Since then our clients have needed stores, customer systems, brands and, lately, software that learns. We added each craft because somebody we worked with needed it, and we have stayed small enough to know every project by name.",
    ],
  },
  timeline: {
    eyebrow: "Timeline",
    heading: "From dial-up to deep learning",
    eras: [
      {
        when: "Early 1990s",
        title: "The web arrives",
        text: "Pages are text, links are blue, and it is already clear that business is about to change.",
      },
      {
        when: "{founded}",
        title: "Open for business",
        text: "We set up in {place}, writing websites one tag at a time.",
      },
      {
        when: "2000s",
        title: "Sites go to work",
        text: "Brochures become stores and applications, with databases behind them and editors in front.",
      },
      {
        when: "2010s",
        title: "Every screen, every customer",
        text: "Phones reshape design, and CRM work ties the website to the people who follow up.",
      },
      {
        when: "2020s",
        title: "Software that learns",
        text: "Language, vision and forecasting models come within reach of ordinary businesses.",
      },
      {
        when: "Today",
        title: "Four disciplines, one team",
        text: "More than {projects} projects on, we bring web, AI, CRM and creative work to the same table.",
      },
    ],
  },
  mission: {
    eyebrow: "Our mission",
    text: "To give growing businesses technology they understand, can afford to keep and are proud to put their name on.",
  },
  values: {
    eyebrow: "Our values",
    heading: "What you can hold us to",
    points: [
      {
        title: "Say it plainly",
        text: "You should never need a glossary to read a proposal, or to learn that something is running late.",
      },
      {
        title: "Build it to last",
        text: "We write for the person who will maintain it in five years, because that is often us.",
      },
      {
        title: "Respect the clock",
        text: "Your time and your budget are the same thing to us, and we account for both.",
      },
      {
        title: "Keep learning",
        text: "We try new tools on our own time, and bring you the ones that held up.",
      },
    ],
  },
  closing: {
    heading: "The next chapter could be yours",
    text: "Tell us where your business is headed, and we will tell you how we can help it get there.",
    cta: "Get Your Free Quote",
  },
};
