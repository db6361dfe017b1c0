import { VISITOR } from "~/domain/access/principal";
import { confirmIntroCall } from "~/domain/intro-calls/confirm.server";
import { requestIntroCall } from "~/domain/intro-calls/request.server";
import { pickerForVisitor } from "~/domain/intro-calls/visitor-page.server";
import { introCallToken } from "~/domain/mail/intro-call-link.server";
import { db } from "~/platform/db/client.server";
import { configure } from "../../sandbox/samples/factories";

const TIME_ZONE = "America/Chicago";

/** Turns intro calls on. A reader of the newsletter books one in a gap that the calendar has left. */
export async function bookIntroCall(): Promise<void> {
  await configure("introCalls", { enabled: true });
  const { slots } = await pickerForVisitor({ timeZone: TIME_ZONE });
  const email = "florist@example.com";
  await requestIntroCall(VISITOR, {
    ...{ firstName: "Florist", lastName: "Owner", email, website: false },
    topic: "We take orders by phone, and would like to take them online.",
    startsAt: new Date(slots.at(-1) ?? ""),
    timeZone: TIME_ZONE,
    source: {
      sourcePath: "/services/e-commerce",
      campaign: "spring",
      campaignSource: "newsletter",
      campaignMedium: "email",
    },
  });
  const { id } = await db.introCall.findFirstOrThrow({ where: { email } });
  await confirmIntroCall(introCallToken(id));
}
