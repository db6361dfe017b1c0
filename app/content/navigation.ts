// The header and footer load this module in the browser, so it holds only their words.

export const LINKS_BEFORE_SERVICES = [{ to: "/about", label: "About" }];

export const LINKS_AFTER_SERVICES = [
  { to: "/projects", label: "Projects" },
  { to: "/consult", label: "Consult" },
  { to: "/contact", label: "Contact" },
];

export const TAGLINE = "Web, AI, CRM and creative work since 1994.";

export const OFFICE_HOURS = "Monday-Friday 9 AM-6 PM EST";
