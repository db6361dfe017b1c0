import type { Stat } from "./types";

export const FOUNDED = "1994";

export const AREA_SERVED = "United States";

/** What search engines are told that every service page offers. */
export const OFFER_CATALOG = [
  "Responsive Web Design",
  "SEO Optimization",
  "Performance Optimization",
];

/** The agency's claims, shown on the home, about and projects pages. */
export const COMPANY_STATS: Stat[] = [
  { value: "30+", label: "Years in business" },
  { value: "500+", label: "Projects completed" },
  { value: "99%", label: "Client satisfaction" },
  { value: "24/7", label: "Support" },
];
