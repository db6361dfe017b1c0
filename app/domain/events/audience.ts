import type { Change } from "~/platform/changes.server";
import { can, type Permission } from "../access/permissions";
import { isAgency, type Principal } from "../access/principal";
import type { Subject } from "./types";

/** What it takes to hear of a subject. One that is not listed shows on pages that all can open. */
const NEEDS: Record<string, Permission | undefined> = {
  order: "orders.read",
  checkout: "orders.read",
  payment: "orders.read",
  refund: "orders.read",
  dispute: "orders.read",
  calendar: "calendar.manage",
  ticket: "tickets.use",
  lead: "leads.handle",
  mail: "site.manage",
  backup: "site.manage",
} satisfies Partial<Record<Subject, Permission>>;

/** A live update carries no data, but even its moment tells that somebody has just paid. */
export function hearsOf(actor: Principal, { subject, clientId }: Change): boolean {
  const needed = NEEDS[subject];
  if (needed && !can(actor, needed)) return false;
  return isAgency(actor) || (actor.kind === "person" && actor.clientId === clientId);
}
