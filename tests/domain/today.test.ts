import { expect, test } from "vitest";
import { asStaff } from "~/domain/access/principal";
import { giveCalendar } from "~/domain/calendars/profile.server";
import { overview } from "~/domain/reports/overview.server";
import { todayOf } from "~/domain/reports/today.server";
import { startTimer } from "~/domain/sessions/timer-steps.server";
import { updateTicketAsStaff } from "~/domain/tickets/manage.server";
import { replyAsStaff } from "~/domain/tickets/write.server";
import { DAY_MS, fromNow, HOUR_MS, MINUTE_MS, setClock } from "~/platform/clock";
import { buy, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { freshDatabase } from "../support/domain";
import { book } from "../support/sessions";
import { makeTicket } from "../support/tickets";

test("today holds my next calls, my timer and the tickets that wait for me", async () => {
  await freshDatabase();
  setClock("2027-03-08T15:00:00Z");
  const me = asStaff(await makeAdmin());
  const other = asStaff(await makeAdmin());
  const client = await makeClient();
  await buy(client, "hours-4");
  const running = await book(client, 30, fromNow(0));
  const tomorrow = await book(client, 30, fromNow(DAY_MS));
  const soon = await book(client, 30, fromNow(HOUR_MS));
  await startTimer({ actor: me, sessionId: running });

  const tickets: string[] = [];
  for (const assigneeId of [me.id, null, other.id]) {
    setClock(fromNow(MINUTE_MS));
    const ticketId = await makeTicket(client);
    await updateTicketAsStaff({ actor: me, ticketId, status: "open", priority: "low", assigneeId });
    tickets.push(ticketId);
  }
  await replyAsStaff({ actor: me, ticketId: await makeTicket(client), message: "Answered." });

  expect(await todayOf(me, "Asia/Tokyo")).toMatchObject({
    date: "2027-03-09",
    calls: [
      { id: soon, day: "2027-03-09" },
      { id: tomorrow, day: "2027-03-10" },
    ],
    timers: [{ id: running, timer: { isRunning: true, elapsedMs: 3 * MINUTE_MS } }],
    tickets: [
      { id: tickets[0], isMine: true },
      { id: tickets[1], isMine: false },
    ],
  });
  // Owners share a site's one calendar, until they are a team.
  expect(await todayOf(other, "UTC")).toMatchObject({
    calls: [{ id: soon }, { id: tomorrow }],
    timers: [{ id: running }],
  });
  await giveCalendar(me, other.id);
  expect(await todayOf(other, "UTC")).toMatchObject({
    calls: [],
    timers: [],
    tickets: [{ id: tickets[1] }, { id: tickets[2] }],
  });
});

test("the overview gives each role only what it deals with", async () => {
  await freshDatabase();
  await buy(await makeClient(), "hours-1");
  const consultant = asStaff(await makeAdmin({ staffRole: "consultant" }));
  const bookkeeper = asStaff(await makeAdmin({ staffRole: "bookkeeper" }));

  const forConsultant = await overview(consultant);
  expect(forConsultant.money).toBeNull();
  expect(Object.keys(forConsultant.attention)).toEqual([
    "calendarProblems",
    "missedSessions",
    "waitingTickets",
    "heldMail",
    "newLeads",
    "unscheduledSessions",
  ]);
  const forBookkeeper = await overview(bookkeeper);
  expect(forBookkeeper.money?.revenueCents).toBe(15_000);
  expect(Object.keys(forBookkeeper.attention)).toEqual([
    "disputes",
    "flaggedPayments",
    "quotesToBill",
    "draftRenewals",
    "draftInvoices",
    "unpaidInvoices",
    "clientsWithUnbilledWork",
  ]);
  expect(await todayOf(bookkeeper, "UTC")).toBeNull();
});
