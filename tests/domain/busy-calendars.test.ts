import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { SYSTEM } from "~/domain/actor";
import { openFlags } from "~/domain/audit/flags.server";
import { isPublicAddress } from "~/domain/scheduling/busy/addresses";
import {
  connectCalendar,
  listBusyCalendars,
  removeBusyCalendar,
  uploadCalendar,
} from "~/domain/scheduling/busy/calendars.server";
import { fetchCalendar } from "~/domain/scheduling/busy/fetch.server";
import { refreshDueCalendars } from "~/domain/scheduling/busy/refresh.server";
import { MAX_FILE_BYTES } from "~/domain/uploads";
import { fromNow, MINUTE_MS, setClock } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { freshDatabase } from "../support/domain";
import { configure } from "../support/factories";
import { calendarOf, mailsAbout, slotsOn } from "../support/scheduling";

/** Lets the tests reach their own server. */
const LOOPBACK = { allowsAddress: () => true, timeoutMs: 30_000 };

function allDay(date: string, ...lines: string[]): string {
  return calendarOf([`DTSTART;VALUE=DATE:${date}`, ...lines]);
}

async function serve(listener: RequestListener, host = "127.0.0.1") {
  const server = createServer(listener);
  const served = { url: "", connections: 0 };
  server.on("connection", () => (served.connections += 1));
  await new Promise<void>((resolve) => server.listen(0, host, resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  served.url = `http://${host}:${(server.address() as AddressInfo).port}/private-token.ics`;
  return served;
}

async function openInMarch(): Promise<void> {
  await freshDatabase();
  setClock("2027-03-08T12:00:00Z");
}

test("only public addresses are allowed, however a private one is written", () => {
  const refused = `127.0.0.1 127.1 2130706433 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1
    100.64.0.1 198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:10.0.0.1 ::ffff:7f00:1 ::7f00:1
    fe80::1 fec0::1 fdaa::3 64:ff9b::a00:1 2002:a00:1:: 2001::1 ff02::1 nonsense`.split(/\s+/);
  expect(refused.filter(isPublicAddress)).toEqual([]);
  const allowed = ["93.184.216.34", "172.32.0.1", "::ffff:93.184.216.34", "2606:2800:220:1::1"];
  expect(allowed.filter(isPublicAddress)).toEqual(allowed);
});

test.each(["127.0.0.1", "localhost"])("the fetch opens no connection to %s", async (host) => {
  const server = await serve((_request, response) => response.end(), host);
  await expect(fetchCalendar(server.url)).rejects.toThrow("private network");
  expect(server.connections).toBe(0);
});

test("a redirect is followed, and its target is checked like the first address", async () => {
  const target = await serve((_request, response) => response.end("moved here"), "localhost");
  const first = await serve((_request, response) =>
    response.writeHead(302, { Location: target.url }).end(),
  );
  const allowsAddress = vi.fn(() => false).mockReturnValueOnce(true);
  await expect(fetchCalendar(first.url, { ...LOOPBACK, allowsAddress })).rejects.toThrow("private");
  expect([first.connections, target.connections]).toEqual([1, 0]);
  expect(String(await fetchCalendar(first.url, LOOPBACK))).toBe("moved here");
});

test("the fetch gives up on a loop, too large a reply and one that never ends", async () => {
  const loop = await serve((_request, response) =>
    response.writeHead(301, { Location: "/" }).end(),
  );
  await expect(fetchCalendar(loop.url, LOOPBACK)).rejects.toThrow("more than 5 times");
  const large = await serve((_request, response) => response.end(Buffer.alloc(MAX_FILE_BYTES + 1)));
  await expect(fetchCalendar(large.url, LOOPBACK)).rejects.toThrow("10 MB");
  const stalled = await serve((_request, response) => response.write("BEGIN:VCALENDAR"));
  await expect(fetchCalendar(stalled.url, { ...LOOPBACK, timeoutMs: 200 })).rejects.toThrow(
    "did not arrive within",
  );
});

test("a busy all-day event closes that business day alone, on a server in another zone", async () => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(new Date(0).getHours()).toBe(9);
  await openInMarch();
  const days = ["2027-03-15", "2027-03-16", "2027-03-17"];
  const [before, , after] = await Promise.all(days.map(slotsOn));

  await uploadCalendar(SYSTEM, { name: "work.ics", bytes: Buffer.from(allDay("20270316")) });

  expect(before).toHaveLength(35);
  expect(await Promise.all(days.map(slotsOn))).toEqual([before, [], after]);
});

test("a failed refresh keeps the last good copy and tells the admin once", async () => {
  await openInMarch();
  let reply = { status: 200, body: allDay("20270316") };
  const { url } = await serve((_request, response) =>
    response.writeHead(reply.status).end(reply.body),
  );
  await connectCalendar({ actor: SYSTEM, url, name: "Work" }, LOOPBACK);
  async function refreshAfter(minutes: number, next: typeof reply): Promise<void> {
    reply = next;
    setClock(fromNow(minutes * MINUTE_MS));
    await refreshDueCalendars(LOOPBACK);
  }

  await refreshAfter(14, { status: 500, body: "" });
  expect(await openFlags("calendar")).toEqual([]);
  await refreshAfter(1, { status: 200, body: "<html>Sign in</html>" });
  await refreshAfter(15, { status: 404, body: "" });
  expect(await slotsOn("2027-03-16")).toEqual([]);
  expect(await openFlags("calendar")).toMatchObject([
    { message: expect.stringContaining("not an iCalendar") },
  ]);
  expect(await mailsAbout("could not be refreshed")).toHaveLength(1);
  const listed = await listBusyCalendars();
  expect(listed).toMatchObject([{ lastError: expect.stringContaining("404"), busyCount: 1 }]);
  const shown = [listed, await db.auditEvent.findMany(), await db.mail.findMany()];
  expect(JSON.stringify(shown)).not.toContain("private-token");

  await refreshAfter(15, { status: 200, body: allDay("20270317") });
  expect(await openFlags("calendar")).toEqual([]);
  expect(await slotsOn("2027-03-16")).toHaveLength(35);
  expect(await slotsOn("2027-03-17")).toEqual([]);
  await removeBusyCalendar(SYSTEM, listed[0]!.id);
  expect(await slotsOn("2027-03-17")).toHaveLength(35);
});

test("an upload is replaced by name, goes on repeating and follows the business zone", async () => {
  await openInMarch();
  const upload = (text: string) =>
    uploadCalendar(SYSTEM, { name: "work.ics", bytes: Buffer.from(text) });
  await upload(allDay("20270315"));
  await upload(allDay("20270316", "RRULE:FREQ=WEEKLY"));
  await expect(upload("Subject,Start")).rejects.toThrow("not an iCalendar");
  expect(await slotsOn("2027-03-15")).toHaveLength(35);
  expect(await slotsOn("2027-03-16")).toEqual([]);

  setClock("2029-03-01T12:00:00Z");
  await refreshDueCalendars();
  expect(await slotsOn("2029-03-06")).toEqual([]);

  await configure("site", { timeZone: "Europe/Berlin" });
  await refreshDueCalendars();
  expect(await db.busyTime.count({ where: { startsAt: new Date("2029-03-05T23:00Z") } })).toBe(1);
});
