export const notFound = {
  hero: {
    headline: "We can account for every minute, but not this page",
    lede: "The address may be mistyped, or the page may have moved.",
    image: "/art/not-found.svg",
    imageAlt: "The number 404, with a clock for the zero that has lost a slice",
  },
  heading: "Were you looking for one of these?",
};
