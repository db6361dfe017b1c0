import { lineField, optional } from "../basics/fields";
import { parseDate } from "../basics/typed-date";

/** Ten thousand hours: far above any real balance, and low enough to catch a slip of the hand. */
export const MAX_LOT_MINUTES = 600_000;

export const QUICK_MINUTES = ["30", "60"] as const;

export const DISCOUNT_PERCENTS = ["10", "25"] as const;

export const reasonField = optional(lineField("Reason"));

/** What is no date is passed on as typed, for the operation to refuse. */
export const expiryField = optional(
  lineField("Expiry date").transform((typed) => parseDate(typed) ?? typed),
);
