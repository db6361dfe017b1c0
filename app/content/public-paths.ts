import { serviceMenu } from "~/domain/catalog/service-menu";

/** Every page that search engines should list. */
export const PUBLIC_PATHS = [
  "/",
  "/about",
  "/services",
  ...serviceMenu.flatMap(({ services }) => services.map(({ slug }) => `/services/${slug}`)),
  "/projects",
  "/consult",
  "/contact",
  "/terms",
  "/privacy",
];
