import type { StartingText } from "~/domain/pages/schemas";

export const frame: StartingText<"frame"> = {
  tagline: "Web, AI, CRM and creative work since {founded}.",
  links: {
    about: "About",
    services: "Services",
    allServices: "All services",
    projects: "Projects",
    consult: "Consult",
    contact: "Contact",
    terms: "Terms",
    privacy: "Privacy",
  },
  account: {
    signIn: "Your hours, sessions and tickets are waiting.",
    signUp: "Buy consulting time and see where it goes.",
    portal: "Sign in to manage your projects",
  },
  closing: { call: "or call", image: "/art/closing.svg" },
};
