import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { SYSTEM } from "~/domain/access/principal";
import { saveScheduling } from "~/domain/calendars/availability.server";
import { grantHours } from "~/domain/ledger/grant.server";
import { db } from "~/platform/db/client.server";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { ticketWithFile } from "../../sandbox/samples/ticket-with-file";
import { hourbank } from "../../sandbox/site/command";
import { HttpClient } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { waitFor } from "../../sandbox/site/wait";

export const SERVICE = "web-development";
const BOUGHT_MINUTES = 60;

export interface Stage {
  site: Site;
  clientId: string;
  /** Another client, for whom staff log work and write invoices. */
  billedClientId: string;
  ticketId: string;
  client: HttpClient;
  admin: HttpClient;
}

/** A running site that is open around the clock, with a client who has time to spare. */
export async function setStage(): Promise<Stage> {
  const weeklyHours = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({
    weekday,
    fromMinute: 0,
    toMinute: 24 * 60,
  }));
  const site = await startSite({
    async prepare() {
      await configure("site", { timeZone: "UTC" });
      await saveScheduling(SYSTEM, { weeklyHours, horizonDays: 365 });
    },
  });
  const [user, billed] = [await makeClient(), await makeClient()];
  const grant = { minutes: 1_000_000, reason: null, expiresOn: null };
  for (const { email } of [user, billed]) {
    await grantHours({ actor: SYSTEM, email, service: SERVICE, ...grant });
  }
  return {
    site,
    clientId: user.id,
    billedClientId: billed.id,
    ticketId: await ticketWithFile(user, Buffer.from("notes")),
    client: await HttpClient.signedIn(site, user),
    admin: await HttpClient.signedIn(site, await makeAdmin()),
  };
}

/** A filled-in form. Each call sends it again, under the same key, as a refresh would. */
export type Send = () => Promise<Response>;

export function filledForm(
  browser: HttpClient,
  path: string,
  fields: Record<string, string | File>,
): Send {
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, formKey: randomUUID() })) {
    body.set(name, value);
  }
  return () => browser.post(path, body);
}

export function purchaseForm({ client }: Stage): Send {
  return filledForm(client, "/consult", { service: SERVICE, product: "hours-1" });
}

/** The message is also the content of its attachment. */
export function replyForm({ client, ticketId }: Stage, message: string): Send {
  const files = new File([message], "reply.txt");
  return filledForm(client, `/consultant/support/${ticketId}`, { intent: "reply", message, files });
}

export function assertAccepted(response: Response): void {
  assert.equal(response.status, 303, `${response.url} refused a form`);
}

/** The Checkout Session to which a purchase redirects. */
export function checkoutIn(response: Response): string {
  assertAccepted(response);
  const [checkoutSessionId] = response.headers.get("Location")?.match(/cs_\w+/) ?? [];
  assert.ok(checkoutSessionId, "A purchase did not lead to Stripe");
  return checkoutSessionId;
}

/** Waits until the books hold each payment that Stripe has taken, and checks that it is once. */
export async function assertPaymentsCredited({ site }: Stage, timeoutMs?: number): Promise<void> {
  const paid = [...site.stripe.sessions.values()].filter((one) => one.payment_status === "paid");
  const orderIds = new Set(paid.map(({ metadata }) => metadata.orderId));
  assert.equal(orderIds.size, paid.length, "Stripe took two payments for one order");

  const credits = await waitFor(
    "every payment to be credited",
    async () => {
      const entries = await db.ledgerEntry.findMany({
        where: { kind: "purchase", lot: { source: "purchase" } },
        select: { totalDelta: true, lot: { select: { orderId: true } } },
      });
      const wanted = entries.filter(({ lot }) => orderIds.has(lot.orderId ?? ""));
      return new Set(wanted.map(({ lot }) => lot.orderId)).size === paid.length && wanted;
    },
    timeoutMs,
  );
  assert.deepEqual(
    credits.map(({ totalDelta }) => totalDelta),
    paid.map(() => BOUGHT_MINUTES),
    "An order was not credited exactly once",
  );
}

export async function assertCheckPasses({ site }: Stage): Promise<void> {
  const { code, stdout, stderr } = await hourbank(["check"], site.env);
  assert.equal(code, 0, `hourbank check failed:\n${stdout}${stderr}`);
}
