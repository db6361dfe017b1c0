/** What the calendar's pages and its operations both go by. */

/** In place of a calendar's id: the whole team. */
export const EVERYONE = "team";

/** Each service has a box of its own, named with this and its id. */
export const SERVICE_BOX = "offers-";
