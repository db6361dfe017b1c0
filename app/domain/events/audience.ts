import type { Change } from "~/platform/changes.server";
import { can, type Permission } from "../access/permissions";
import { isAgency, type Principal } from "../access/principal";
import type { Subject } from "./types";

/** What it takes to hear of a subject. One that is not listed shows on pages that all can open. */
const NEEDS: Record<string, Permission | undefined> = {
  order: "orders.read",
  quote: "quotes.read",
  checkout: "orders.read",
  card: "orders.read",
  payment: "orders.read",
  refund: "orders.read",
  dispute: "orders.read",
  discount_code: "site.manage",
  delivery: "payments.manage",
  calendar: "calendar.manage",
  desk: "work.log",
  ticket: "tickets.use",
  saved_reply: "tickets.handle",
  incoming_mail: "tickets.handle",
  lead: "leads.handle",
  intro_call: "leads.handle",
  mail: "site.manage",
  webhook: "site.manage",
  api_key: "site.manage",
  backup: "site.manage",
} satisfies Partial<Record<Subject, Permission>>;

/** A live update carries no data, but even its moment tells that somebody has just paid. */
export function hearsOf(actor: Principal, { subject, clientId }: Change): boolean {
  const needed = NEEDS[subject];
  if (needed && !can(actor, needed)) return false;
  return isAgency(actor) || (actor.kind === "person" && actor.clientId === clientId);
}
