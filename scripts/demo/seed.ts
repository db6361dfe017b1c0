import { backUpNow } from "~/domain/backups/admin.server";
import { deliverDueMail } from "~/domain/mail/deliver.server";
import { addEvent } from "~/domain/scheduling/blocks.server";
import { dateAt } from "~/domain/scheduling/days";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { settings } from "~/domain/settings/store.server";
import { DAY_MS, fromNow, MINUTE_MS, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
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

async function fillCalendar({ admin, client, clinic, depot }: Cast): Promise<void> {
  await book(depot, "ai-integration", 60, workday(1, 14));
  await book(client, "ai-integration", 45, workday(3, 10));
  await book(clinic, "crm-solutions", 30, workday(6, 13));

  const { timeZone } = settings().site;
  const date = dateAt(workday(1, 9), timeZone);
  const hours = { from: 9 * 60, to: 10 * 60 };
  await addEvent(admin, { kind: "internal", title: "Team planning", date, ...hours, timeZone });
}

/** A year of mail would keep the visitor's own waiting behind it, so only the last week's is sent. */
async function sendRecentMail(): Promise<void> {
  await db.mail.deleteMany({ where: { createdAt: { lt: fromNow(-7 * DAY_MS) } } });
  await deliverDueMail();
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
  await sendRecentMail();
  await backUpNow(cast.admin);
}
