import { siteFormats } from "~/domain/basics/formats";
import type { StartingText } from "~/domain/pages/schemas";

/** The facts that other texts name in braces. The office hours follow the site's clock format. */
export function company(): StartingText<"company"> {
  return {
    founded: "1994",
    place: "North Carolina",
    years: "30",
    projects: "500",
    responseTime: "24 hours",
    officeHours: `Monday-Friday ${siteFormats().clock === "24" ? "09:00-18:00" : "9 AM-6 PM"} EST`,
    stats: [
      { value: "{years}+", label: "Years in business" },
      { value: "{projects}+", label: "Projects completed" },
      { value: "99%", label: "Client satisfaction" },
      { value: "24/7", label: "Support" },
    ],
    search: {
      areaServed: "United States",
      consulting: "Technology Consulting",
      offers: ["Responsive Web Design", "SEO Optimization", "Performance Optimization"],
    },
  };
}
