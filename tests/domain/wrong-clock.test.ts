import { describe, expect, test } from "vitest";
import { findViewer, startSignIn } from "~/domain/accounts/sign-ins.server";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { settleRestoredData } from "~/domain/backups/aftermath.server";
import { storeBackup } from "~/domain/backups/create.server";
import { backUpIfDue } from "~/domain/backups/jobs.server";
import { lastBackup, storedBackups } from "~/domain/backups/stored.server";
import { refreshDueCalendars } from "~/domain/calendars/busy/refresh.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { issueLink } from "~/domain/mail/links.server";
import { readFact } from "~/domain/settings/facts.server";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import { checkBackup } from "~/domain/system/health/local-checks.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { deliverDueMail } from "~/domain/system/mail.server";
import { REPAIR_EVERY_MS, repairAfterWrongClock } from "~/domain/system/wrong-clock.server";
import { DAY_MS, fromNow, HOUR_MS, now, SECOND_MS, setClock } from "~/platform/clock";
import { db, transact } from "~/platform/db/client.server";
import { configure, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { freshOutbox, queue } from "../support/outbox";
import { availableTo, calendarOf, clientWithAnHour } from "../support/scheduling";

const YEAR_MS = 365 * DAY_MS;

async function withClockOffBy<Result>(offsetMs: number, work: () => Promise<Result>) {
  const rightTime = now();
  setClock(fromNow(offsetMs));
  const result = await work();
  setClock(rightTime);
  return result;
}

async function repairForAnHour(): Promise<void> {
  setClock(now());
  for (let run = 0; run <= 6; run += 1) {
    await repairAfterWrongClock();
    setClock(fromNow(REPAIR_EVERY_MS));
  }
}

async function makeThreeUpgradeBackups(): Promise<void> {
  for (let made = 0; made < 3; made += 1) {
    setClock(fromNow(SECOND_MS));
    await storeBackup("upgrade");
  }
}

describe("backups", () => {
  test("go on daily after a start a year ahead, and health is not misled", async () => {
    await freshDatabase();
    await withClockOffBy(YEAR_MS, backUpIfDue);
    expect(checkBackup("UTC")).toMatchObject({
      status: "warning",
      detail: expect.stringContaining("1 backup dated in the future"),
    });

    setClock(fromNow(DAY_MS));
    await backUpIfDue();
    await backUpIfDue();
    expect(storedBackups()).toHaveLength(2);
    expect(checkBackup("UTC").status).toBe("ok");
    setClock(fromNow(3 * DAY_MS));
    expect(checkBackup("UTC").status).toBe("warning");
  });

  test("begin on a site that was created a year ahead", async () => {
    await freshDatabase();
    setClock(fromNow(-YEAR_MS));
    await backUpIfDue();
    expect(lastBackup()).toMatchObject({ kind: "daily" });
  });

  test("with the right date are not pushed out by a full set dated ahead", async () => {
    await freshDatabase();
    await withClockOffBy(YEAR_MS, makeThreeUpgradeBackups);
    const name = await storeBackup("upgrade");
    expect(lastBackup()).toMatchObject({ name });
  });

  test("are not deleted by a clock that is behind", async () => {
    await freshDatabase();
    await makeThreeUpgradeBackups();
    const good = storedBackups();
    await withClockOffBy(-YEAR_MS, makeThreeUpgradeBackups);
    expect(storedBackups().slice(0, 3)).toEqual(good);
  });

  test("dated ahead, when restored, have Stripe asked from their last real event", async () => {
    await freshDatabase();
    setClock(now());
    await clientWithAnHour();
    const lastEventAt = now().toISOString();
    setClock(fromNow(DAY_MS));
    const numbering = { lastNumbers: new Map(), skipped: 0 };
    await transact((tx) =>
      settleRestoredData(tx, {
        backedUpAt: fromNow(YEAR_MS),
        numbering,
        links: [],
        endedQuoteIds: [],
      }),
    );
    expect(await readFact(db, "lastRestore")).toMatchObject({ stripeUncheckedSince: lastEventAt });
  });
});

describe("once a clock that was a year ahead is right again", () => {
  test("mail that was put off goes out", async () => {
    const mailbox = await freshOutbox();
    mailbox.refusals = { "MAIL FROM": "451 Not now" };
    await queue();
    await withClockOffBy(YEAR_MS, deliverDueMail);

    mailbox.refusals = {};
    await repairAfterWrongClock();
    await deliverDueMail();
    expect(mailbox.received).toHaveLength(1);
  });

  test("calendars are read again", async () => {
    await freshDatabase();
    setClock(now());
    const ahead = fromNow(YEAR_MS);
    const times = { createdAt: now(), refreshedAt: ahead, attemptedAt: ahead };
    await db.busyCalendar.create({
      data: { calendarId: FIRST_CALENDAR_ID, name: "Work", content: calendarOf(), ...times },
    });
    await repairAfterWrongClock();
    await refreshDueCalendars();
    expect(await db.busyCalendar.findFirstOrThrow()).toMatchObject({ attemptedAt: now() });
  });

  test("hours that were written off before their date come back, once", async () => {
    await freshDatabase();
    const [early, expired] = [await clientWithAnHour(), await clientWithAnHour()];
    await db.lot.updateMany({ data: { expiresAt: fromNow(30 * DAY_MS) } });
    await db.lot.updateMany({ where: { clientId: expired.id }, data: { expiresAt: now() } });
    await withClockOffBy(YEAR_MS, expireDueLots);
    expect(await availableTo(early)).toBeFalsy();

    await repairForAnHour();
    await repairForAnHour();
    expect(await availableTo(early)).toBe(60);
    expect(await db.lot.count({ where: { clientId: expired.id, totalMinutes: 0 } })).toBe(1);
    expect(await checkIntegrity()).toEqual([]);
  });

  test("its sign-ins, links and test mode end, and others stay", async () => {
    await freshDatabase();
    const { id } = await makeClient();
    async function openAccess(): Promise<string> {
      await transact((tx) => issueLink(tx, id, "set_password"));
      await configure("testMode", { endsAt: fromNow(24 * HOUR_MS).toISOString() });
      return (await startSignIn(id, { userAgent: "", address: "" })).token;
    }
    const rightToken = await openAccess();
    await repairForAnHour();
    expect(isGlobalTestMode()).toBe(true);

    const wrongToken = await withClockOffBy(YEAR_MS, openAccess);
    await repairForAnHour();
    expect(await findViewer(wrongToken)).toBeNull();
    expect(await findViewer(rightToken)).toMatchObject({ id });
    expect(await db.linkToken.count()).toBe(1);
    expect(isGlobalTestMode()).toBe(false);
  });
});

test.each([
  ["a week behind for a moment", 7 * DAY_MS, repairAfterWrongClock],
  ["a time zone behind for long", 12 * HOUR_MS, repairForAnHour],
])("a clock that is %s undoes nothing", async (_case, behindMs, repair) => {
  await freshDatabase();
  setClock(fromNow(-30 * DAY_MS));
  const client = await clientWithAnHour();
  setClock(fromNow(30 * DAY_MS));
  await db.lot.updateMany({ data: { expiresAt: now() } });
  await expireDueLots();
  await transact((tx) => issueLink(tx, client.id, "set_password"));
  await repairForAnHour();

  await withClockOffBy(-behindMs, repair);
  expect(await db.linkToken.count()).toBe(1);
  expect(await db.lot.findFirstOrThrow()).toMatchObject({ totalMinutes: 0 });
});
