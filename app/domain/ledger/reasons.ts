import { can } from "../access/permissions";
import type { Principal } from "../access/principal";

const AMOUNT = /(?: (?:of|for|at))? ?\$ ?\d(?:[\d,.]*\d)?/g;

/** Entries never change, so for a role without prices "Refunded $75.00" is read as "Refunded". */
export function reasonFor(actor: Principal, reason: string): string {
  return can(actor, "orders.read") ? reason : reason.replace(AMOUNT, "").trim();
}
