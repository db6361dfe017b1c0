import type { StartingText } from "~/domain/pages/schemas";

export const notFound: StartingText<"notFound"> = {
  hero: {
    name: "Page Not Found",
    headline: "We can account for every minute, but not this page",
    lede: "The address may be mistyped, or the page may have moved.",
    image: "/art/not-found.svg",
    imageAlt: "The number 404, with a clock for the zero that has lost a slice",
  },
  heading: "Were you looking for one of these?",
  links: {
    home: "Return Home",
    consult: "Book Consultation",
    portal: "Client Portal",
    contact: "Contact Us",
  },
};
