/** Each consultant has a box of their own in the settings, named with this and their calendar's id. */
export const HOST_BOX = "host-";

/** Where an owner turns intro calls on. */
export const INTRO_SETTINGS = { path: "/admin/calendar/event-types", anchor: "intro-calls" };
