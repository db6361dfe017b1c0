import { lineField, optional } from "../basics/fields";

/** Ten thousand hours: far above any real balance, and low enough to catch a slip of the hand. */
export const MAX_LOT_MINUTES = 600_000;

export const QUICK_MINUTES = ["30", "60"] as const;

export const DISCOUNT_PERCENTS = ["10", "25"] as const;

export const reasonField = optional(lineField("Reason"));

export const expiryField = optional(lineField("Expiry date"));
