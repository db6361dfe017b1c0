import { beforeEach, expect, test } from "vitest";
import { SYSTEM } from "~/domain/access/principal";
import { openFlags } from "~/domain/audit/flags.server";
import { calendlyLength } from "~/domain/scheduling/calendly/links";
import { calendlyLinkFor } from "~/domain/scheduling/calendly/offer.server";
import { calendlySchema } from "~/domain/scheduling/calendly/schemas";
import { saveCalendly } from "~/domain/scheduling/calendly/setup.server";
import { receiveCalendlyEvent } from "~/domain/scheduling/calendly/webhook.server";
import { cancelBooking } from "~/domain/scheduling/cancel-booking.server";
import { readFact } from "~/domain/settings/facts.server";
import { fromNow, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import {
  CALENDLY_ENV,
  calendlyEvent,
  enableCalendly,
  signCalendly,
  type TestInvitee,
} from "../support/calendly";
import { freshDatabase } from "../support/domain";
import { asClient, availableTo, book, clientWithAnHour, mailsAbout } from "../support/scheduling";

const FRIDAY = "2027-03-12T14:00:00.000000Z";
const MONDAY = "2027-03-15T14:00:00.000000Z";

beforeEach(async () => {
  await freshDatabase(CALENDLY_ENV);
  setClock("2027-03-08T12:00:00Z");
  await enableCalendly();
});

function send(kind: "created" | "canceled", invitee: TestInvitee): Promise<void> {
  const body = calendlyEvent(kind, invitee);
  return receiveCalendlyEvent(Buffer.from(body), signCalendly(body));
}

async function pendingSession() {
  const client = await makeClient();
  await buy(client, "minutes-30");
  const read = () => db.consultingSession.findFirstOrThrow({ where: { clientId: client.id } });
  const link = (await calendlyLinkFor(await read()))!;
  return { client, read, link, token: new URL(link).searchParams.get("utm_content") };
}

async function flagMessages(): Promise<string> {
  return (await openFlags(SYSTEM, "calendar")).map((flag) => flag.message).join("\n");
}

test("a session takes the link of its length, rounded up and capped at an hour", async () => {
  expect([1, 15, 16, 30, 31, 45, 46, 60, 61, 240].map(calendlyLength)).toEqual([
    15, 15, 30, 30, 45, 45, 60, 60, 60, 60,
  ]);
  const { link } = await pendingSession();
  expect(link).toContain("https://calendly.com/test-agency/30min?name=Test%20Client&email=");
  await expect(book(await clientWithAnHour(), FRIDAY)).rejects.toThrow("chosen in Calendly");
});

test("the settings need four links, all on calendly.com", async () => {
  expect(calendlySchema.safeParse({ link15: "calendly.com.example.com/a" }).success).toBe(false);
  const form = calendlySchema.parse({ enabled: "on", link15: "calendly.com/test-agency/15min" });
  await expect(saveCalendly(SYSTEM, form)).rejects.toThrow("30-minute link is required");
});

test("an event needs a fresh signature of its exact body", async () => {
  const { read, token } = await pendingSession();
  const body = calendlyEvent("created", { id: "a", startsAt: FRIDAY, token });
  const signatures = [
    null,
    "t=1,v1=",
    signCalendly(`${body} `),
    signCalendly(body, fromNow(-181e3)),
  ];
  for (const signature of signatures) {
    await expect(receiveCalendlyEvent(Buffer.from(body), signature)).rejects.toThrow("signature");
  }
  await expect(receiveCalendlyEvent(Buffer.from("{"), signCalendly("{"))).rejects.toThrow(
    "not a Calendly event",
  );
  expect((await read()).status).toBe("pending");
  expect(await readFact(db, "webhooks")).toBeNull();

  const other = JSON.stringify({ event: "routing_form_submission.created", payload: {} });
  await receiveCalendlyEvent(Buffer.from(other), signCalendly(other));
  expect((await readFact(db, "webhooks"))?.calendlyAt).toBe("2027-03-08T12:00:00.000Z");
});

test("events schedule, move and cancel a session, and repeats change nothing", async () => {
  const { client, read, token } = await pendingSession();
  const first = { id: "a", startsAt: FRIDAY, token };
  await Promise.all([send("created", first), send("created", first)]);
  expect(await read()).toMatchObject({ status: "scheduled", startsAt: new Date(FRIDAY) });
  expect(await calendlyLinkFor(await read())).toBe("https://calendly.com/reschedulings/a");

  const second = { id: "b", startsAt: MONDAY, replaces: "a" };
  await send("canceled", { ...first, rescheduled: true });
  await send("created", second);
  expect(await read()).toMatchObject({ status: "scheduled", startsAt: new Date(MONDAY) });

  await send("canceled", second);
  await send("canceled", second);
  expect((await read()).status).toBe("cancelled");
  expect(await availableTo(client)).toBe(30);
  const mails = await mailsAbout("Mar 1");
  expect(mails.map((mail) => mail.invitation)).toEqual([undefined, undefined, undefined]);
  expect(await flagMessages()).toBe("");
});

test("a move ends the same in whichever order its events arrive", async () => {
  for (const [index, order] of ["012", "021", "102", "120", "201", "210"].entries()) {
    const { read, token } = await pendingSession();
    const first = { id: `a${order}`, startsAt: FRIDAY, token };
    const startsAt = `2027-03-15T1${index}:00:00Z`;
    const events = [
      () => send("created", first),
      () => send("canceled", { ...first, rescheduled: true }),
      () => send("created", { id: `b${order}`, startsAt, token, replaces: first.id }),
    ];
    for (const position of order) await events[Number(position)]!();
    expect(await read(), order).toMatchObject({
      status: "scheduled",
      startsAt: new Date(startsAt),
    });
  }
  expect(await flagMessages()).toBe("");
});

test("an unmatched, wrong-length, overlapping or second booking goes to the admin", async () => {
  const booked = await pendingSession();
  await send("created", { id: "booked", startsAt: FRIDAY, token: booked.token });
  const { read, token } = await pendingSession();
  const entries = await db.ledgerEntry.count();

  const forged = `${(await read()).id}.${booked.token?.split(".")[1]}`;
  await send("created", { id: "forged", startsAt: MONDAY, token: forged });
  await send("created", { id: "long", startsAt: MONDAY, token, minutes: 60 });
  await send("created", { id: "clash", startsAt: "2027-03-12T14:15:00Z", token });
  await send("created", { id: "again", startsAt: MONDAY, token: booked.token });
  await send("canceled", { id: "again", startsAt: MONDAY, token: booked.token });

  const messages = await flagMessages();
  for (const cause of ["matches no session", "lasts 60 minutes", "overlaps", "second booking"]) {
    expect(messages).toContain(cause);
  }
  expect((await read()).status).toBe("pending");
  expect(await booked.read()).toMatchObject({ status: "scheduled", startsAt: new Date(FRIDAY) });
  expect(await db.ledgerEntry.count()).toBe(entries);
});

test("a late cancellation waits for the admin, unless it is the host's own", async () => {
  const [late, hosts] = [await pendingSession(), await pendingSession()];
  const first = { id: "a", startsAt: FRIDAY, token: late.token };
  const second = { id: "b", startsAt: "2027-03-12T15:00:00Z", token: hosts.token };
  await send("created", first);
  await send("created", second);
  setClock("2027-03-12T12:00:00Z");
  await send("canceled", { ...first, canceledBy: "invitee" });
  await send("canceled", { ...second, canceledBy: "host" });
  expect((await late.read()).status).toBe("scheduled");
  expect((await hosts.read()).status).toBe("cancelled");
  expect(await flagMessages()).toContain("after the cancellation notice began");
});

test("cancelling here asks the admin to cancel in Calendly too", async () => {
  const { client, read, token } = await pendingSession();
  await send("created", { id: "a", startsAt: FRIDAY, token });
  await cancelBooking({ ...asClient(client), sessionId: (await read()).id });
  expect(await flagMessages()).toContain("Cancel its booking in Calendly too");
  await send("canceled", { id: "a", startsAt: FRIDAY, token });
  expect(await flagMessages()).toBe("");
});
