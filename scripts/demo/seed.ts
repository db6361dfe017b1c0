import { SYSTEM } from "~/domain/access/principal";
import { backUpNow } from "~/domain/backups/admin.server";
import { saveScheduling } from "~/domain/calendars/availability.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { DAY_MS, fromNow, now, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { configure } from "../../sandbox/samples/factories";
import type { StripeStandIn } from "../../sandbox/stand-ins/stripe/stand-in";
import { apiUse } from "./api";
import { brokenPlans, fillCalendar, fillSecondCalendar, startCall } from "./calendar";
import { createCast } from "./cast";
import { conversations } from "./conversations";
import { deskWork } from "./desk-work";
import { discounts } from "./discounts";
import { bookIntroCall } from "./intro-calls";
import { invoices } from "./invoices";
import { savedReplies } from "./mail-in";
import { recentMoney } from "./money";
import { pastYear } from "./past-year";
import { quotes } from "./quotes";
import { retainers } from "./retainers";
import { play, workday } from "./timeline";
import { webhooks } from "./webhooks";

/** A year of mail would keep the visitor's own waiting behind it, so only the last week's is sent. */
async function sendRecentMail(): Promise<void> {
  await db.mail.deleteMany({ where: { createdAt: { lt: fromNow(-7 * DAY_MS) } } });
  await deliverDueMail();
}

/** Every record comes from the operation that makes it in production. */
export async function seedDemo(stripe: StripeStandIn, receiverUrl: string): Promise<void> {
  stripe.now = now;
  setClock(workday(-340, 9));
  await configure("billing", { offerInvoice: true });
  await saveScheduling(SYSTEM, { meetingLink: "https://meet.example.com/hourbank" });
  const cast = await createCast(stripe);

  await play([
    ...pastYear(cast),
    ...recentMoney(cast),
    ...discounts(cast),
    ...brokenPlans(cast),
    ...conversations(cast),
    ...savedReplies(cast),
    ...webhooks(cast, receiverUrl),
    ...deskWork(cast),
    ...apiUse(cast),
    ...invoices(cast),
    ...quotes(cast),
    ...retainers(cast),
  ]);
  await startCall(cast);
  await fillCalendar(cast);
  await fillSecondCalendar(cast);
  await bookIntroCall();
  await sendRecentMail();
  await backUpNow(cast.admin);
}
