import { startTimer } from "~/domain/sessions/timer-steps.server";
import { fromNow, MINUTE_MS, now, setClock } from "~/platform/clock";
import { configure } from "../../tests/support/factories";
import type { StripeStandIn } from "../../tests/support/stripe/stand-in";
import { type Cast, createCast } from "./cast";
import { conversations } from "./conversations";
import { recentMoney } from "./money";
import { book, pastYear } from "./past-year";
import { play, workday } from "./timeline";

/** A call that began some minutes ago, so that a timer is running when the demo opens. */
async function startCall({ admin, client }: Cast): Promise<void> {
  const startsAt = fromNow(-12 * MINUTE_MS);
  setClock(fromNow(-30 * MINUTE_MS));
  const sessionId = await book(client, "web-development", 60, startsAt);
  setClock(startsAt);
  await startTimer({ actor: admin, sessionId });
  setClock(null);
}

async function fillCalendar({ client, clinic, depot }: Cast): Promise<void> {
  await book(depot, "ai-integration", 60, workday(1, 14));
  await book(client, "ai-integration", 45, workday(3, 10));
  await book(clinic, "crm-solutions", 30, workday(6, 13));
}

/** Every record comes from the operation that makes it in production. */
export async function seedDemo(stripe: StripeStandIn): Promise<void> {
  stripe.now = now;
  setClock(workday(-340, 9));
  await configure("billing", { offerInvoice: true });
  await configure("scheduling", { meetingLink: "https://meet.example.com/hourbank" });
  const cast = await createCast(stripe);

  await play([...pastYear(cast), ...recentMoney(cast), ...conversations(cast)]);
  await startCall(cast);
  await fillCalendar(cast);
}
