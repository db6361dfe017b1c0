import type { ProductKind } from "~/platform/db/client.server";

export type { ProductKind };

export interface KindRules {
  /** Of its tab. */
  title: string;
  /** For one of them. */
  noun: string;
  about: string;
  /** How its length is typed. */
  unit: "minutes" | "hours";
  /** A quick order is only a button, which has no room for features or a badge. */
  hasCard: boolean;
  /** A session reserves its minutes at once, and reserved minutes never lapse. */
  canExpire: boolean;
}

export const PRODUCT_KINDS = ["minutes", "hours", "package", "quick"] as const;

export const KIND_RULES: Record<ProductKind, KindRules> = {
  minutes: {
    title: "Sessions",
    noun: "Session Length",
    about: "One call. The buyer pays, and then chooses its time.",
    unit: "minutes",
    hasCard: true,
    canExpire: false,
  },
  hours: {
    title: "Hours",
    noun: "Hour Option",
    about: "A few hours for the buyer's balance.",
    unit: "hours",
    hasCard: true,
    canExpire: true,
  },
  package: {
    title: "Packages",
    noun: "Package",
    about: "A named bank of hours, usually at a discount.",
    unit: "hours",
    hasCard: true,
    canExpire: true,
  },
  quick: {
    title: "Quick Order",
    noun: "Quick Order",
    about: "The buttons in the client portal that top up a balance in one click.",
    unit: "minutes",
    hasCard: false,
    canExpire: true,
  },
};
