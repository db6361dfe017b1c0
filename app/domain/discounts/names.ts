/** The catalogue's tab for codes, as its `kind` parameter names it. */
export const CODES_TAB = "codes";

/** Each service has a box of its own in a code's form, named with this and its id. */
export const CODE_SERVICE_BOX = "for-";
