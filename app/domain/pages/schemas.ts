/** What each kind of page holds. A field added here is in its form, and empty or as in `app/content` until edited. */
import {
  choice,
  choices,
  flag,
  group,
  type Line,
  line,
  lines,
  list,
  picture,
  prose,
  section,
  type Shown,
  text,
  type Written,
} from "./fields";

const REQUIRED = { isRequired: true };
const ESSENTIAL = { isEssential: true };
const NAME_LIMIT = 60;

const seo = group("Search engines", {
  title: line("Search title", { hint: "The site's name is added to it." }),
  description: line("Search description", { limit: 320, hint: "About 150 characters are shown." }),
  keywords: lines("Keywords"),
});

const heroFields = {
  headline: line("Headline", REQUIRED),
  lede: text("Introduction"),
  ...picture("Twice as wide as high, on a dark background."),
};
const hero = group("Top of the page", { name: line("Small heading"), ...heroFields });

const titles = { eyebrow: line("Small heading"), heading: line("Heading") };
const intro = { ...titles, text: text("Text") };
const point = { title: line("Title"), text: text("Text") };
const points = list("Points", { noun: "Point", max: 12, ...ESSENTIAL }, point);
const button = (label = "Button"): Line => line(label, { limit: NAME_LIMIT });
const invitation = { heading: line("Heading"), text: text("Text"), cta: button() };
const closing = section("Closing invitation", invitation);
const figure = {
  value: line("Figure", { limit: 20, ...ESSENTIAL }),
  label: line("What it counts"),
};
const name = line("Name", { limit: NAME_LIMIT, ...REQUIRED });
const address = (hint: string): Line => line("Address", { limit: NAME_LIMIT, hint, ...REQUIRED });

const document = {
  heading: line("Heading", REQUIRED),
  lede: text("Introduction"),
  sections: list(
    "Sections",
    { noun: "Section", max: 40 },
    { title: line("Title"), paragraphs: prose("Text") },
  ),
  seo,
};

export const SCHEMAS = {
  company: {
    founded: line("Founding year", { limit: 10, hint: "{founded} in any text." }),
    place: line("Place", { hint: "{place} in any text. The postal address is in Settings." }),
    years: line("Years in business", { limit: 10, hint: "{years} in any text." }),
    projects: line("Projects completed", { limit: 10, hint: "{projects} in any text." }),
    responseTime: line("Time to reply", { hint: "{responseTime} in any text." }),
    officeHours: line("Office hours", { hint: "Beside the phone number." }),
    stats: list(
      "Headline figures",
      { noun: "Figure", max: 8, hint: "On the home, about and projects pages." },
      figure,
    ),
    search: group("Search engines", {
      areaServed: line("Country served"),
      consulting: line("What your consulting is called"),
      offers: lines("Offered with every service"),
    }),
  },
  frame: {
    tagline: text("Tagline", { hint: "In the footer, under the logo." }),
    links: group("Menu labels", {
      about: button("About"),
      services: button("Services"),
      allServices: button("All services"),
      projects: button("Projects"),
      consult: button("Consult"),
      contact: button("Contact"),
      terms: button("Terms"),
      privacy: button("Privacy"),
    }),
    account: group("Signing in", {
      signIn: line("Under Sign In"),
      signUp: line("Under Create Account"),
      portal: line("Under Client Portal"),
    }),
    closing: group("Every closing invitation", {
      call: button("Before the phone number"),
      ...picture("Square, on the accent colour."),
    }),
  },
  home: {
    hero: group("Top of the page", {
      headline: line("Headline", REQUIRED),
      emphasis: line("End of the headline", { hint: "Set in the accent colour." }),
      secondHeadline: text("Second headline"),
      primaryCta: button("Button to the contact page"),
      secondaryCta: button("Button to the services"),
      ...picture("Square, on a dark background."),
    }),
    services: section("Services", intro, "Lists the service pages by group."),
    experience: section(
      "Experience",
      {
        ...intro,
        link: button("Link to the about page"),
        ...picture("Twice as wide as high, on a dark background."),
      },
      "Shows the headline figures of the company facts.",
    ),
    technology: section("Expertise", {
      ...intro,
      areas: list(
        "Areas",
        { noun: "Area", max: 12, ...ESSENTIAL },
        { name: line("Name"), tools: lines("Skills or tools") },
      ),
    }),
    projects: section(
      "Featured projects",
      { ...titles, link: button("Link to the projects page") },
      "Shows the first three case studies.",
    ),
    process: section("Process", {
      ...titles,
      steps: list("Steps", { noun: "Step", max: 12, ...ESSENTIAL }, point),
    }),
    reasons: section("Reasons to choose you", { ...titles, points }),
    rates: section("Rates", invitation, "Lists the hourly rates of the catalogue."),
    closing,
    seo,
  },
  about: {
    hero,
    story: section("Story", { ...titles, paragraphs: prose("Text") }),
    timeline: section("Timeline", {
      ...titles,
      eras: list(
        "Milestones",
        { noun: "Milestone", max: 20, ...ESSENTIAL },
        { when: line("When"), ...point },
      ),
    }),
    mission: section("Mission", { eyebrow: titles.eyebrow, text: text("Text", ESSENTIAL) }),
    values: section("Values", { ...titles, points }),
    closing,
    seo,
  },
  services: {
    hero,
    closing,
    labels: group("On every service page", {
      included: line("Above what is included"),
      benefitsEyebrow: line("Small heading of the benefits"),
      benefits: line("Heading of the benefits"),
      process: line("Small heading of the process"),
      related: line("Above related services"),
      closing: line("Closing heading", { hint: "The service's name is added to it." }),
      cta: button("Closing button"),
    }),
    seo,
  },
  projects: {
    hero,
    labels: group("In every case study", {
      challenge: button("First part"),
      approach: button("Second part"),
      outcome: button("Third part"),
    }),
    record: section(
      "Track record",
      { ...titles, link: button("Link to the about page") },
      "Shows the headline figures of the company facts.",
    ),
    closing,
    seo,
  },
  consult: {
    hero,
    types: group(
      "Session types",
      {
        minutes: group("Sessions", {
          name: line("Name for sessions", REQUIRED),
          text: text("Text for sessions", REQUIRED),
        }),
        hours: group("Hours", {
          name: line("Name for hours", REQUIRED),
          text: text("Text for hours", REQUIRED),
        }),
        packages: group("Packages", {
          name: line("Name for packages", REQUIRED),
          text: text("Text for packages", REQUIRED),
        }),
      },
      "The shop ends each text with the discounts that the catalogue has.",
    ),
    plans: group(
      "Monthly plans",
      { heading: line("Heading"), text: text("Text") },
      "Shown when you offer any.",
    ),
    why: section("Why you charge", { ...intro, cta: button("Button to the contact page"), points }),
    seo,
  },
  contact: {
    hero,
    form: group("Form", {
      heading: line("Heading"),
      prompt: line("Prompt in the message box"),
      promise: text("Confirmation", { hint: "Shown after sending, and mailed to the sender." }),
    }),
    panel: group("Contact details", {
      heading: line("Heading"),
      emailNote: line("Under the email address"),
      responseTime: line("Time to reply"),
      responseNote: line("Under the time to reply"),
      reach: line("Under the address"),
    }),
    actions: section("Quick actions", {
      heading: line("Heading"),
      consult: button("Button to the shop"),
      services: button("Button to the services"),
    }),
    seo,
  },
  terms: document,
  privacy: document,
  notFound: {
    hero,
    heading: line("Above the links"),
    links: group("Buttons", {
      home: button("To the home page"),
      consult: button("To the shop"),
      portal: button("To the client portal"),
      contact: button("To the contact page"),
    }),
  },
  group: {
    name,
    blurb: line("Summary"),
    color: choice("Colour", "colors"),
    topics: lines("More choices in the contact form", {
      hint: "Services that have no page, one on each line.",
    }),
    ...picture("For the home page. Twice as wide as high, on a dark background."),
  },
  service: {
    name,
    slug: address("What follows /services/. The old address redirects to a new one."),
    group: choice("Group", "groups"),
    hero: group("Top of the page", heroFields),
    feature: group("Description", {
      heading: line("Heading"),
      paragraphs: prose("Text"),
      items: lines("What is included"),
    }),
    cta: group("Buttons", {
      primary: button("Button to the contact page"),
      secondary: button("Button to the projects page"),
    }),
    stats: list("Figures", { noun: "Figure", max: 4 }, figure),
    benefits: list(
      "Benefits",
      { noun: "Benefit", max: 12 },
      { ...point, icon: choice("Icon", "icons") },
    ),
    process: section("Process", {
      heading: line("Heading"),
      cta: button("Button to the contact page"),
      steps: list(
        "Steps",
        { noun: "Step", max: 12, ...ESSENTIAL },
        { ...point, duration: line("Duration") },
      ),
    }),
    closing: text("Closing invitation"),
    seo,
  },
  study: {
    title: line("Title", REQUIRED),
    sector: line("Client or sector"),
    summary: text("Summary", { hint: "For the home page." }),
    challenge: text("Challenge"),
    approach: text("Approach"),
    outcome: text("Outcome"),
    ...picture("About 3 wide to 2 high."),
    services: choices("Services used", "services"),
  },
  text: {
    name: { ...name, hint: "Its label in the header and footer." },
    slug: address("What follows the site's address. The old address redirects to a new one."),
    isInHeader: flag("Link to it in the header"),
    isInFooter: flag("Link to it in the footer"),
    ...document,
  },
};

export type PageKind = keyof typeof SCHEMAS;

export type StartingText<Kind extends PageKind> = Written<(typeof SCHEMAS)[Kind]>;
export type Copy<Kind extends PageKind> = Shown<(typeof SCHEMAS)[Kind]>;
export type HomeSection<Name extends keyof Copy<"home">> = NonNullable<Copy<"home">[Name]>;

export type Seo = Copy<"home">["seo"];
export type Hero = Copy<"about">["hero"];
export type PictureCopy = Pick<Hero, "image" | "imageAlt"> & { srcSet?: string };
export type Stat = Copy<"company">["stats"][number];
export type Point = HomeSection<"reasons">["points"][number];
