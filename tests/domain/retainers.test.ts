import fc from "fast-check";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { asPerson, asStaff, SYSTEM } from "~/domain/access/principal";
import { NOT_ALLOWED } from "~/domain/access/scope";
import { openFlags } from "~/domain/audit/flags.server";
import { addDays, addMonths, monthOf } from "~/domain/basics/days";
import { sum } from "~/domain/basics/numbers";
import { MAX_CENTS } from "~/domain/basics/stripe-amounts";
import { loadCatalog } from "~/domain/catalog/store.server";
import { balancesOf } from "~/domain/ledger/balance.server";
import type { MailContent } from "~/domain/mail/content";
import { deleteDraft, findDraft, inputOf } from "~/domain/orders/drafts.server";
import type { LineInput } from "~/domain/orders/lines";
import { dayOfMonth, periodFrom, renewalAfter, shareFor } from "~/domain/periods/calendar";
import { deleteUser } from "~/domain/privacy/delete-user.server";
import { writeInvoice } from "~/domain/receivables/issue.server";
import { attention } from "~/domain/reports/attention.server";
import {
  retainersOfClient,
  retainerTotals,
  savedRetainer,
} from "~/domain/retainers/admin-list.server";
import { changeRetainer } from "~/domain/retainers/change.server";
import { endRetainer, pauseRetainer, resumeRetainer } from "~/domain/retainers/course.server";
import { listPeriods } from "~/domain/retainers/list-periods.server";
import { renewNow, renewRetainers } from "~/domain/retainers/renew.server";
import { retainerSchema } from "~/domain/retainers/schemas.server";
import { warnOfUse } from "~/domain/retainers/warnings.server";
import { businessDate } from "~/domain/settings/books.server";
import { settings } from "~/domain/settings/store.server";
import { checkIntegrity } from "~/domain/system/integrity.server";
import { removeWork } from "~/domain/work/correct.server";
import { unbilledOf } from "~/domain/work/unbilled.server";
import { now, setClock } from "~/platform/clock";
import { db, type User } from "~/platform/db/client.server";
import { makeAdmin, makeClient, makeColleague } from "../../sandbox/samples/factories";
import { makeRetainer } from "../../sandbox/samples/retainers";
import { freshDatabase } from "../support/domain";
import { documentsOf, taxSiteAt, VAT } from "../support/invoices";
import { mergeInto } from "../support/merging";
import {
  changeTerms,
  goTo,
  ordersOf,
  overviewOf,
  payAndGoTo,
  payUp,
  shown,
} from "../support/retainers";
import { book } from "../support/sessions";
import { change, work } from "../support/work";

let owner: User;
let client: User;

beforeEach(async () => {
  await freshDatabase();
  setClock("2027-01-01T17:00:00Z");
  [owner, client] = [await makeAdmin(), await makeClient()];
  onTestFinished(async () => expect(await checkIntegrity()).toEqual([]));
});

const hours = (count: number, date = businessDate()) =>
  work(owner, client, { minutes: count * 60, date });

async function hoursAvailable() {
  return sum((await balancesOf(db, client.id)).map((balance) => balance.availableMinutes)) / 60;
}

async function mailsAbout(words: string, recipient = client.email) {
  const mails = await db.mail.findMany({ where: { recipient }, orderBy: { id: "asc" } });
  return mails
    .filter(({ subject }) => subject.includes(words))
    .map((mail) => mail.content as MailContent);
}

const startsOf = async (id: string) => (await ordersOf(id)).map((order) => order.periodStartsOn);
const statusesOf = async (id: string) => (await ordersOf(id)).map((order) => order.status);

describe("periods", () => {
  test("case 28: one that starts on January 31 renews on February 28, March 31 and April 30", async () => {
    const id = await makeRetainer(client, { startsOn: "2027-01-31" });
    for (const day of ["01-30", "01-31", "02-27", "02-28", "03-28", "03-31", "04-30", "04-30"]) {
      await payAndGoTo(id, `2027-${day}`);
    }

    expect(await startsOf(id)).toEqual(["2027-01-31", "2027-02-28", "2027-03-31", "2027-04-30"]);
    expect(await db.billingDocument.count({ where: { kind: "invoice" } })).toBe(4);
    expect(await db.lot.count()).toBe(4);
  });

  test("from any start they follow each other without a gap, and keep their day", () => {
    const days = fc.integer({ min: 0, max: 1500 }).map((offset) => addDays("2027-01-01", offset));
    fc.assert(
      fc.property(days, fc.integer({ min: 1, max: 31 }), (start, renewalDay) => {
        expect(shareFor(31_000, start, renewalDay)).toBeGreaterThanOrEqual(1000);
        let day = renewalAfter(start, renewalDay);
        for (let month = 0; month < 14; month++) {
          const isMonthsLast = dayOfMonth(addDays(day, 1)) === 1;
          expect(
            dayOfMonth(day) === renewalDay || (isMonthsLast && dayOfMonth(day) < renewalDay),
          ).toBe(true);
          expect(shareFor(31_000, day, renewalDay)).toBe(31_000);
          const next = addDays(periodFrom(day, renewalDay).endsOn, 1);
          expect(monthOf(next)).toBe(addMonths(monthOf(day), 1));
          day = next;
        }
      }),
      { seed: 28, numRuns: 40 },
    );
  });

  test("a period begins at midnight in the business zone", async () => {
    const id = await makeRetainer(client);
    await payUp(id);
    setClock("2027-02-01T04:59:00Z");
    await renewRetainers();
    expect(await startsOf(id)).toHaveLength(1);
    setClock("2027-02-01T05:00:00Z");
    await renewRetainers();
    expect(await startsOf(id)).toHaveLength(2);
  });

  test("a short first period is prorated by days, fee and hours alike", async () => {
    await goTo("2027-01-15");
    const id = await makeRetainer(client, { renewalDay: 1 });
    await payAndGoTo(id, "2027-02-01");

    // 17 of January's 31 days.
    expect((await ordersOf(id)).map(({ lines }) => lines)).toMatchObject([
      [
        {
          netCents: 65_806,
          minutes: 329,
          description: "Monthly Care, Jan 15, 2027 to Jan 31, 2027",
        },
      ],
      [{ netCents: 120_000, minutes: 600 }],
    ]);
  });

  test("its hours open before its invoice is paid, and its fee need be no round hourly price", async () => {
    await taxSiteAt(VAT);
    const id = await makeRetainer(client, { feeCents: 100_000, minutes: 420, poNumber: "PO-7" });
    const [order] = await ordersOf(id);

    expect(await hoursAvailable()).toBe(7);
    expect(await documentsOf(order!.id)).toMatchObject([
      {
        kind: "invoice",
        totalCents: 119_000,
        poNumber: "PO-7",
        lines: [{ minutes: 420, amountCents: 100_000 }],
      },
    ]);
  });
});

describe("rollover", () => {
  test("case 29: with 6 and then 7 of 10 hours used, the third month opens with 17", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 1 });
    await hours(6);
    await payAndGoTo(id, "2027-02-01");
    await hours(7);
    await payAndGoTo(id, "2027-03-01");

    expect(await hoursAvailable()).toBe(17);
    expect(await overviewOf(id)).toMatchObject({
      period: { carriedInMinutes: 420, includedMinutes: 600, usedMinutes: 0, leftMinutes: 1020 },
      expiring: [
        { lastDay: "2027-03-31", minutes: 420 },
        { lastDay: "2027-04-30", minutes: 600 },
      ],
    });
    expect((await mailsAbout("Statement")).at(-1)?.facts).toEqual([
      ["Retainer", "Monthly Care"],
      ["Period", "Feb 1, 2027 to Feb 28, 2027"],
      ["Carried in", "4h 0m"],
      ["Included", "10h 0m"],
      ["Used", "7h 0m"],
      ["Carried over", "7h 0m"],
    ]);
  });

  test("case 30: January's expired hours cover an hour of January 30, and February's stay whole", async () => {
    const id = await makeRetainer(client);
    await hours(8);
    await payAndGoTo(id, "2027-02-02");

    expect((await hours(1, "2027-01-30")).accounted.covered).toBe(60);
    expect(await hoursAvailable()).toBe(10);
    expect((await hours(3, "2027-01-29")).accounted).toMatchObject({ covered: 60, unbilled: 120 });
    expect((await listPeriods(SYSTEM, id, 1)).rows).toMatchObject([
      { carriedInMinutes: 0, usedMinutes: 0, leftMinutes: 600, overageMinutes: 0 },
      {
        includedMinutes: 600,
        usedMinutes: 600,
        expiredMinutes: 0,
        leftMinutes: 0,
        overageMinutes: 120,
      },
    ]);
  });

  test("a cap expires the oldest hours at renewal, as the client was shown", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 3, rolloverCapMinutes: 12 * 60 });
    await hours(2);
    await payAndGoTo(id, "2027-02-01");
    expect((await overviewOf(id)).expiring).toEqual([
      { lastDay: "2027-02-28", minutes: 360 },
      { lastDay: "2027-04-30", minutes: 120 },
      { lastDay: "2027-05-31", minutes: 600 },
    ]);

    await payAndGoTo(id, "2027-03-01");
    expect(await hoursAvailable()).toBe(22);
    expect((await balancesOf(db, client.id))[0]?.expiredMinutes).toBe(360);
    expect((await listPeriods(SYSTEM, id, 1)).rows[1]).toMatchObject({
      carriedInMinutes: 480,
      expiredMinutes: 360,
      leftMinutes: 720,
    });
  });

  test("what a cap took covers work from before it, and never work from after it", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 1, rolloverCapMinutes: 120 });
    await payAndGoTo(id, "2027-02-02");
    await hours(3, "2027-01-30");
    expect(await hoursAvailable()).toBe(12);

    await payAndGoTo(id, "2027-03-02");
    expect((await hours(14, "2027-02-20")).accounted).toMatchObject({
      covered: 720,
      unbilled: 120,
    });
    expect((await hours(6, "2027-01-20")).accounted).toMatchObject({ covered: 300, unbilled: 60 });
  });

  test("correcting or removing work from before a cap brings nothing back above it", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 1, rolloverCapMinutes: 120 });
    await payAndGoTo(id, "2027-02-02");
    const { id: entryId } = await hours(3, "2027-01-30");
    await change(SYSTEM, entryId, { date: "2027-01-29" });
    expect(await hoursAvailable()).toBe(12);
    await change(SYSTEM, entryId, { date: "2027-02-01" });
    expect(await hoursAvailable()).toBe(9);
    await removeWork({ actor: SYSTEM, entryId: (await hours(8, "2027-01-30")).id });
    expect(await hoursAvailable()).toBe(9);
  });

  test("a cap never takes booked minutes", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 1, rolloverCapMinutes: 30 });
    await book(client, 60);
    await payAndGoTo(id, "2027-02-01");
    expect((await overviewOf(id)).period).toMatchObject({
      carriedInMinutes: 60,
      leftMinutes: 660,
      bookedMinutes: 60,
    });
  });
});

describe("overage", () => {
  test("it goes on the next renewal at the rate of its own period, once", async () => {
    await taxSiteAt(VAT);
    await hours(1, "2026-12-30");
    const id = await makeRetainer(client);
    await hours(12);
    await changeTerms(id, { feeCents: 150_000, overageRateCents: 20_000 });
    const foreseen = (await overviewOf(id)).prices?.nextBill;
    expect(foreseen).toEqual({
      date: "2027-02-01",
      feeCents: 150_000,
      overageCents: 36_000,
      taxCents: 35_340,
      totalCents: 221_340,
    });

    await payAndGoTo(id, "2027-02-01");
    await hours(11);
    await hours(0.5, "2027-01-31");
    await payAndGoTo(id, "2027-03-01");

    const [, february, march] = await ordersOf(id);
    expect(february).toMatchObject({ priceCents: foreseen?.totalCents, hasTimesheet: true });
    expect(march?.lines.map(({ description, netCents }) => [description, netCents])).toEqual([
      ["Monthly Care, Mar 1, 2027 to Mar 31, 2027", 150_000],
      ["Overage on Monthly Care, Jan 1, 2027 to Jan 31, 2027", 9000],
      ["Overage on Monthly Care, Feb 1, 2027 to Feb 28, 2027", 20_000],
    ]);
    // Work from before the retainer is none of its business.
    expect(await unbilledOf(db, client.id)).toMatchObject({ minutes: 60, worthCents: 15_000 });
  });

  test("of two retainers, the one for the service bills it", async () => {
    const forAny = await makeRetainer(client, { minutes: 60 });
    const forWeb = await makeRetainer(client, {
      minutes: 60,
      service: "web-development",
      overageRateCents: 9000,
    });
    await hours(3);
    await payUp(forAny);
    await payAndGoTo(forWeb, "2027-02-01");

    expect((await ordersOf(forAny))[1]?.priceCents).toBe(120_000);
    expect((await ordersOf(forWeb))[1]?.priceCents).toBe(129_000);
  });

  test("a start in the past takes over the work done since", async () => {
    await goTo("2027-01-20");
    await hours(11, "2027-01-10");
    const id = await makeRetainer(client, { startsOn: "2027-01-05" });

    expect(await overviewOf(id)).toMatchObject({
      period: { usedMinutes: 600 },
      overageMinutes: 60,
    });
    expect((await unbilledOf(db, client.id)).worthCents).toBe(18_000);
  });

  test("a start in the past uses carried hours before there is any", async () => {
    await goTo("2027-02-20");
    await hours(4, "2027-01-10");
    await hours(14, "2027-02-10");
    const id = await makeRetainer(client, { startsOn: "2027-01-01", rolloverMonths: 1 });

    expect(await overviewOf(id)).toMatchObject({
      period: { carriedInMinutes: 360, usedMinutes: 840, leftMinutes: 120 },
      overageMinutes: 0,
    });
  });

  test("managers and staff are mailed once at 80% and once at 100%, and not told to top up", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 1 });
    await hours(5);
    await payAndGoTo(id, "2027-02-01");
    const sent = [];
    for (const count of [11.9, 0.1, 1, 2, 1]) {
      await hours(count);
      await warnOfUse();
      sent.push((await mailsAbout("hours of Monthly Care")).length);
    }

    expect(sent).toEqual([0, 1, 1, 2, 2]);
    expect(await mailsAbout("hours of Monthly Care", settings().site.email)).toHaveLength(2);
    expect(await mailsAbout("running low")).toEqual([]);
  });
});

describe("drafts", () => {
  async function reviewed() {
    const id = await makeRetainer(client, { needsReview: true });
    const draft = await findDraft(db, (await ordersOf(id))[0]!.id);
    const save = (lines: LineInput[], intent: "draft" | "issue" = "draft") =>
      writeInvoice({ ...inputOf(draft), actor: SYSTEM, orderId: draft.id, lines, intent });
    return { id, draft, save, fee: inputOf(draft).lines[0]! };
  }

  test("a renewal under review opens its hours, and its fee can change but not go", async () => {
    const { id, save, fee } = await reviewed();
    expect(await hoursAvailable()).toBe(10);
    expect(await checkIntegrity()).toEqual([]);
    expect((await attention(SYSTEM)).draftRenewals).toBe(1);
    expect((await listPeriods(asPerson(client), id, 1)).rows[0]?.order).toBeNull();

    await expect(save([{ description: "Other", unitPriceCents: 100 }])).rejects.toThrow(
      "cannot be removed",
    );
    await expect(save([{ ...fee, quantity: 2000 }])).rejects.toThrow("Only its price can change");
    await save([{ ...fee, unitPriceCents: 90_000 }], "issue");
    expect(await db.lot.findMany()).toMatchObject([{ totalMinutes: 600, priceCents: 90_000 }]);
  });

  test("one cannot go to another client", async () => {
    const { draft } = await reviewed();
    const { clientId } = await makeClient();
    await expect(
      writeInvoice({
        ...inputOf(draft),
        clientId,
        actor: SYSTEM,
        orderId: draft.id,
        intent: "issue",
      }),
    ).rejects.toThrow("cannot go to another client");
  });

  test("deleting one takes its hours back, unless some are used, and it is not made again", async () => {
    const { id, draft } = await reviewed();
    const { id: entryId } = await hours(1);
    const remove = () => deleteDraft({ actor: SYSTEM, orderId: draft.id });
    await expect(remove()).rejects.toThrow("booked or used");

    await removeWork({ actor: SYSTEM, entryId });
    await remove();
    await goTo("2027-01-02");
    expect([await hoursAvailable(), await ordersOf(id)]).toEqual([0, []]);
  });

  test("after downtime one missed period is issued, and several wait as drafts", async () => {
    const id = await makeRetainer(client);
    await payAndGoTo(id, "2027-02-20");
    await payAndGoTo(id, "2027-05-10");
    await goTo("2027-05-10");

    expect(await statusesOf(id)).toEqual(["paid", "paid", "draft", "draft", "draft"]);
    expect(await hoursAvailable()).toBe(10);
    expect(await mailsAbout("Statement")).toHaveLength(2);
  });

  test("a clock that is years ahead bills nothing", async () => {
    const id = await makeRetainer(client);
    await payAndGoTo(id, "2037-01-01");
    expect(await startsOf(id)).toEqual(["2027-01-01"]);
    expect((await openFlags(SYSTEM, "payment"))[0]?.message).toContain("check the server's clock");
  });
});

describe("an invoice that is 14 days overdue", () => {
  test("holds the renewal until staff renew it", async () => {
    const id = await makeRetainer(client);
    await goTo("2027-02-01");
    await goTo("2027-02-03");
    await hours(2);
    expect(await overviewOf(id)).toMatchObject({ state: "waiting", period: null });
    expect(await mailsAbout("has not renewed", settings().site.email)).toHaveLength(1);

    const step = await shown(id);
    await renewNow(step);
    await expect(renewNow(step)).rejects.toThrow("no longer waiting");
    expect(await overviewOf(id)).toMatchObject({ state: "active", period: { usedMinutes: 120 } });
    expect(await openFlags(SYSTEM, "payment")).toEqual([]);
  });

  test("holds it until it is paid, while 13 days do not", async () => {
    const id = await makeRetainer(client);
    await db.order.updateMany({ data: { dueOn: "2027-01-19" } });
    await goTo("2027-02-01");
    await goTo("2027-03-01");
    expect(await startsOf(id)).toHaveLength(2);
    await payAndGoTo(id, "2027-03-02");
    expect(await startsOf(id)).toHaveLength(3);
  });

  test("leaves the waiting period unbilled if staff end the retainer", async () => {
    const id = await makeRetainer(client);
    await goTo("2027-02-10");
    await endRetainer(await shown(id));
    expect(await overviewOf(id)).toMatchObject({ state: "ended", endsOn: "2027-01-31" });
    expect([await startsOf(id), await openFlags(SYSTEM, "payment")]).toEqual([["2027-01-01"], []]);
  });
});

describe("changing course", () => {
  test("a pause skips whole periods, still bills overage, and resumes on the usual day", async () => {
    const id = await makeRetainer(client);
    await hours(11);
    await pauseRetainer(await shown(id));
    await payAndGoTo(id, "2027-02-01");
    await payAndGoTo(id, "2027-03-10");
    expect(await retainerTotals(SYSTEM)).toMatchObject({ running: 0, recurringCents: 0 });

    await resumeRetainer(await shown(id));
    expect(await retainerTotals(SYSTEM)).toMatchObject({ running: 0, comingCents: 120_000 });
    await goTo("2027-04-01");
    expect((await ordersOf(id)).map((order) => [order.periodStartsOn, order.priceCents])).toEqual([
      ["2027-01-01", 120_000],
      ["2027-02-01", 18_000],
      ["2027-04-01", 120_000],
    ]);
  });

  test("a manager cancels at the period's end, and rolled-over hours keep their date", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 1 });
    const manager = asPerson(client);
    await endRetainer(await shown(id, manager));
    await resumeRetainer(await shown(id, manager));
    await endRetainer(await shown(id, manager));
    expect(await retainerTotals(SYSTEM)).toMatchObject({ recurringCents: 120_000, comingCents: 0 });
    expect(await mailsAbout("has cancelled", settings().site.email)).toHaveLength(2);

    await payAndGoTo(id, "2027-02-01");
    expect(await hoursAvailable()).toBe(10);
    await expect(resumeRetainer(await shown(id, manager))).rejects.toThrow("has ended");
    await goTo("2027-03-01");
    expect([await hoursAvailable(), await startsOf(id)]).toEqual([0, ["2027-01-01"]]);
  });

  test("a pause that is set late still mails the last statement, and says what a cap takes", async () => {
    const id = await makeRetainer(client, { rolloverMonths: 3, rolloverCapMinutes: 120 });
    await goTo("2027-03-10");
    await pauseRetainer(await shown(id));
    expect(await mailsAbout("Statement")).toHaveLength(1);
    expect((await mailsAbout("pauses on"))[0]?.paragraphs?.[0]).toContain("no more than 2h 0m");
    expect(await hoursAvailable()).toBe(2);
  });

  test.each([
    ["2027-03-10", "2027-04-01"],
    ["2037-01-10", "2037-02-01"],
  ])(
    "a paused one that is resumed on %s, after a leap of the clock, goes on from %s",
    async (today, renewsOn) => {
      const id = await makeRetainer(client);
      await pauseRetainer(await shown(id));
      await payAndGoTo(id, "2037-01-05");
      await goTo(today);
      await resumeRetainer(await shown(id));
      expect(await overviewOf(id)).toMatchObject({ state: "active", renewsOn });
    },
  );

  test("one that ends keeps the terms that it had", async () => {
    const id = await makeRetainer(client);
    await changeTerms(id, { feeCents: 150_000 });
    await endRetainer(await shown(id));
    await goTo("2027-02-01");
    expect((await overviewOf(id)).prices?.terms.feeCents).toBe(120_000);
  });

  test("one for an archived service can be changed, and no other gets that service", async () => {
    const service = "web-development";
    const id = await makeRetainer(client, { service });
    await db.service.update({ where: { id: service }, data: { archivedAt: now() } });
    await loadCatalog();
    const step = { actor: SYSTEM, retainerId: id };
    const typed = {
      ...(await savedRetainer(step)),
      needsReview: "",
      chargesCard: "",
      poNumber: "PO-9",
    };
    await changeRetainer({ ...step, ...retainerSchema.parse(typed) });
    expect((await overviewOf(id)).prices).toMatchObject({ poNumber: "PO-9", terms: { service } });
    await expect(makeRetainer(client, { service })).rejects.toMatchObject({ field: "service" });
  });

  test("a refused renewal's flag goes when the retainer is ended", async () => {
    const id = await makeRetainer(client, { startsOn: "2027-01-02", feeCents: MAX_CENTS + 1 });
    await goTo("2027-01-02");
    expect(await openFlags(SYSTEM, "payment")).toHaveLength(1);
    await endRetainer(await shown(id));
    expect(await openFlags(SYSTEM, "payment")).toEqual([]);
  });

  test("a page from before a renewal changes nothing", async () => {
    const id = await makeRetainer(client);
    const stale = await shown(id);
    await payAndGoTo(id, "2027-02-01");
    await expect(endRetainer(stale)).rejects.toThrow("now begins on Mar 1, 2027");
  });

  test("only its own managers cancel, and they cannot undo what staff decided", async () => {
    const id = await makeRetainer(client);
    const member = asPerson(await makeColleague(client, "member"));
    await expect(endRetainer(await shown(id, member))).rejects.toThrow(NOT_ALLOWED);
    await expect(endRetainer(await shown(id, asPerson(await makeClient())))).rejects.toThrow(
      "not found",
    );
    expect(await retainersOfClient(member, client.id)).toMatchObject([{ prices: null }]);

    await endRetainer(await shown(id));
    await expect(resumeRetainer(await shown(id, asPerson(client)))).rejects.toThrow("Only we can");
  });

  test("a merge hands it over, and closing the client ends it", async () => {
    const id = await makeRetainer(client, { needsReview: true });
    await hours(1);
    const survivor = await makeClient();
    await mergeInto(client.id, survivor.id);
    await goTo("2027-02-01");
    expect((await ordersOf(id)).map(({ clientId }) => clientId)).toEqual([
      survivor.id,
      survivor.id,
    ]);

    for (const { id: userId } of [client, survivor])
      await deleteUser({ actor: asStaff(owner), userId });
    await goTo("2027-03-01");
    expect([(await overviewOf(id)).state, await ordersOf(id)]).toEqual(["ended", []]);
  });
});
