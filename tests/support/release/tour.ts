/**
 * Every form once, in an order in which each can succeed on a release fixture. `fields` holds only
 * what is typed: the recorder adds the rest from the page.
 */
import { PASSWORD } from "../../../sandbox/samples/factories";
import { INQUIRY } from "../../../sandbox/samples/inquiry";
import type { FixtureFacts } from "./fixture-facts";
import { APP_CODE, type FormUse } from "./form-use";

type Details = Partial<FormUse>;

const by =
  (as: FormUse["as"]) =>
  (page: string, fields: FormUse["fields"] = {}, details: Details = {}): FormUse => ({
    as,
    page,
    ...details,
    fields,
  });
const [visitor, client, admin] = [by("visitor"), by("client"), by("admin")];

const GET = { method: "GET" } as const;
const UNSEEN = { unseen: true } as const;
const service = "web-development";
const email = "client@example.com";
const password = PASSWORD;
const NEW_PASSWORD = "twenty to eleven";
const CALENDAR = "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nEND:VCALENDAR\r\n";
const CLIENTS = "Email,First name,Last name\nimported@example.com,Test,Import\n";

function filters({ ids }: FixtureFacts): FormUse[] {
  const lists = ["users", "sessions", "sessions?tab=hours", "payments", "support-tickets", "leads"];
  return [
    client("/consultant/hours", {}, GET),
    client(`/consultant/book?session=${ids.pending}`, {}, GET),
    client(`/consultant/book?service=${service}&test=0&minutes=15`, {}, GET),
    admin(`/admin/calendar/book?session=${ids.scheduled}`, {}, GET),
    ...[...lists, "mail", "audit", "calendar/book"].map((list) => admin(`/admin/${list}`, {}, GET)),
  ];
}

function correspondence({ ids }: FixtureFacts): FormUse[] {
  const message = { message: "A message" };
  const file = { field: "files", name: "notes.txt", text: "notes" };
  const ticket = {
    subject: "Slow",
    description: "Very",
    category: "support-other",
    service: "general-support",
  };
  return [
    visitor("/contact", INQUIRY),
    admin(`/admin/leads/${ids.lead}`, { notes: "Called" }),
    admin(`/admin/leads/${ids.lead}/delete`),
    client("/consultant/support/new", ticket, { file }),
    client(`/consultant/support/${ids.ticket}`, message, { intent: "reply" }),
    client(`/consultant/support/${ids.ticket}`, { priority: "high" }, { intent: "update" }),
    admin(`/admin/support-tickets/${ids.ticket}`, message, { intent: "reply" }),
    admin(`/admin/support-tickets/${ids.ticket}`, { assigneeId: ids.admin }, { intent: "update" }),
    admin(`/admin/support-tickets/${ids.ticket}`, { note: "A note" }, { intent: "note" }),
    admin(`/admin/support-tickets/${ids.ticket}/delete`),
    admin("/admin/mail", { mailId: "made-up" }, { intent: "retry", ...UNSEEN }),
    admin("/admin/mail", { mailId: "made-up" }, { intent: "discard", ...UNSEEN }),
    admin("/admin/mail", {}, { intent: "retryFailed", ...UNSEEN }),
  ];
}

function hours({ ids }: FixtureFacts): FormUse[] {
  const lot = (id: string, verb: string) => `/admin/sessions/hours/${id}/${verb}`;
  return [
    admin(lot(ids.grant, "edit"), { totalMinutes: "90", reason: "Agreed" }),
    admin("/admin/sessions?tab=hours", {}, { intent: "add" }),
    admin("/admin/sessions?tab=hours", {}, { intent: "deduct" }),
    admin(lot(ids.grant, "expiry"), { expiresOn: "2099-01-01" }),
    admin(lot(ids.grant, "delete")),
    admin("/admin/sessions/grant", { email, service, reason: "Thanks" }),
  ];
}

function work({ ids, workday }: FixtureFacts): FormUse[] {
  const book = `/consultant/book?service=${service}&test=0`;
  const session = `session=${ids.scheduled}`;
  return [
    admin(`/admin/sessions/${ids.paused}/extend`),
    admin("/admin/sessions", {}, { intent: "resume" }),
    admin("/admin/sessions", {}, { intent: "pause" }),
    admin(`/admin/sessions/${ids.paused}/note`, { note: "So far" }, UNSEEN),
    admin("/admin/sessions", { note: "Done" }, { intent: "stop" }),
    admin(`/admin/sessions/${ids.completed}/edit`, { usedMinutes: "12" }),
    admin("/admin/sessions/log", { email, service, minutes: "5", note: "A call" }),
    client(`/consultant/book?session=${ids.pending}`, { startsAt: `${workday}T15:00:00.000Z` }),
    client(`/consultant/book/cancel?session=${ids.pending}`),
    client(`${book}&minutes=15`, { startsAt: `${workday}T16:00:00.000Z` }),
    // Refused, since only a site that books through Calendly offers it.
    client(book, { minutes: "15" }, { intent: "reserve", ...UNSEEN }),
    admin(`/admin/calendar/book?${session}`, { startsAt: `${workday}T17:00:00.000Z` }),
    admin(`/admin/calendar/book?${session}`, { time: "8:00 PM" }, { intent: "other-time" }),
    admin("/admin/calendar/no-show?session=made-up", { minutes: "keep" }, UNSEEN),
    admin(`/admin/calendar/cancel?${session}`, { reason: "Ill" }),
    admin("/admin/sessions/new", { email, service }),
    admin(`/admin/sessions/${ids.paused}/delete`),
    admin("/admin/sessions", {}, { intent: "start" }),
    admin("/admin/sessions", {}, { intent: "stop" }),
  ];
}

function calendar({ workday }: FixtureFacts): FormUse[] {
  const availability = "/admin/calendar/availability";
  const integrations = "/admin/calendar/integrations";
  const file = { field: "file", name: "busy.ics", text: CALENDAR };
  return [
    admin("/admin/calendar/event", {
      title: "Review",
      date: workday,
      from: "7:00 AM",
      to: "8:00 AM",
    }),
    admin(`/admin/calendar?day=${workday}`, {}, { intent: "remove" }),
    admin("/admin/calendar", { flagId: "made-up" }, { intent: "resolve", ...UNSEEN }),
    admin(availability, {}, { intent: "hours" }),
    admin(availability, { firstDay: "2099-01-01", lastDay: "2099-01-02" }, { intent: "days-off" }),
    admin(availability, {}, { intent: "remove" }),
    admin("/admin/calendar/event-types"),
    // Refused for its address, since a calendar is fetched only from the internet.
    admin(integrations, { url: "no address" }, { intent: "connect" }),
    admin(integrations, {}, { intent: "upload", file }),
    admin(integrations, { id: "made-up" }, { intent: "refresh", ...UNSEEN }),
    admin(integrations, {}, { intent: "remove" }),
    admin(integrations, {}, { intent: "issue-feed" }),
    admin(integrations, {}, { intent: "revoke-feed" }),
    admin(integrations, {}, { intent: "calendly" }),
  ];
}

function money({ ids }: FixtureFacts): FormUse[] {
  const bill = `/consultant/billing/${ids.bill}`;
  const refund = { amount: "5.00", reason: "Agreed" };
  const flag = { flagId: "made-up" };
  return [
    client(bill, {}, { action: `${bill}/pay` }),
    admin(`/admin/payments/${ids.bill}/mark-paid`, { reference: "Cheque 12" }),
    admin(`/admin/sessions/hours/${ids.invoicedLot}/discount`),
    admin(`/admin/payments/${ids.paidOrder}/refund/${ids.payment}`, refund),
    client(`/consultant/billing/${ids.openOrder}/cancel`),
    client(`/consult?service=${service}&type=minutes`),
    client("/consultant", {}, { action: "/consultant/quick-order" }),
    admin(
      "/admin/payments/unmatched/match/made-up",
      { email, service, product: "hours-1" },
      UNSEEN,
    ),
    admin("/admin/payments/unmatched/refund/made-up", refund, UNSEEN),
    ...["?index", "/unmatched", `/${ids.bill}`].map((page) =>
      admin(`/admin/payments${page}`, flag, { intent: "resolve", ...UNSEEN }),
    ),
    admin("/admin/payments/made-up/cancel", {}, UNSEEN),
  ];
}

function running(): FormUse[] {
  const settings = "/admin/settings";
  const file = { field: "file", name: "clients.csv", text: CLIENTS };
  return [
    admin("/admin/data", {}, { intent: "upload", file }),
    admin("/admin/data/import/*", {}, { intent: "import" }),
    admin("/admin/backups"),
    admin("/admin/backups/*", { password }),
    admin(settings, { siteUrl: "" }, { intent: "save" }),
    admin(settings, {}, { intent: "retest" }),
    admin(settings, {}, { intent: "testConnection" }),
    admin(settings, { enabled: "false" }, { intent: "maintenance" }),
    admin(settings, { enabled: "false" }, { action: "/admin/test-mode" }),
    admin(`${settings}/test-mode`, { enabled: "false" }),
    admin(`${settings}/two-factor`),
    admin(`${settings}/timeout`),
  ];
}

function accounts({ ids }: FixtureFacts): FormUse[] {
  const person = { firstName: "Test", lastName: "Person", password };
  const credentials = { email: "new@example.com", password };
  const settings = "/consultant/settings";
  const twoFactor = `${settings}/two-factor`;
  const change = {
    currentPassword: password,
    newPassword: NEW_PASSWORD,
    confirmPassword: NEW_PASSWORD,
  };
  const signOut = visitor("/logout", {}, UNSEEN);
  const user = `/admin/users/${ids.client}`;
  return [
    visitor("/signup", { ...person, ...credentials }),
    visitor("/resend-verification", {}, UNSEEN),
    visitor("/consultant", {}, { action: "/logout" }),
    ...["/login", "/client/login", "/admin/login"].flatMap((page) => [
      visitor(page, credentials),
      signOut,
    ]),
    visitor("/forgot-password", { email }),
    visitor("/login", { email, password }),
    client(settings, {}, { intent: "revoke" }),
    client(settings, { phone: "919-555-0143" }, { intent: "profile" }),
    client(settings, { billingName: "Test Ltd" }, { intent: "billing" }),
    client(twoFactor, {}, { intent: "begin" }),
    client(twoFactor, {}, { intent: "abandon" }),
    client(twoFactor, {}, { intent: "begin" }),
    client(twoFactor, { password, code: APP_CODE }, { intent: "enable" }),
    client(twoFactor, { password }, { intent: "renew" }),
    client(settings, change, { intent: "password" }),
    admin(user, {}, { intent: "reset-two-factor" }),
    admin(twoFactor, { password }, { intent: "disable" }),
    admin(`${user}/edit`, { lastName: "Renamed" }),
    admin(user, {}, { intent: "password-link" }),
    visitor("/set-password?token=*", { password }),
    ...["disable", "enable", "make-admin", "remove-admin"].map((intent) =>
      admin(`/admin/users?q=${email}`, {}, { intent }),
    ),
    admin("/admin/users/new", { ...person, email: "added@example.com" }),
    admin(`${user}/delete`),
  ];
}

export function tourOf(facts: FixtureFacts): FormUse[] {
  const parts = [filters, correspondence, hours, work, calendar, money, running, accounts];
  return parts.flatMap((part) => part(facts));
}
