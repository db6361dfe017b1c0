/** The most that one sender can ask of the site. Each load throws if it gets a wrong answer. */
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { MAX_FILE_BYTES, MAX_FILES } from "~/domain/submissions/uploads";
import { attachmentPath } from "~/domain/tickets/ticket";
import { now } from "~/platform/clock";
import { db } from "~/platform/db/client.server";
import { seededId } from "../../sandbox/samples/agency";
import { INQUIRY } from "../../sandbox/samples/inquiry";
import { HttpClient } from "../../sandbox/site/http";
import { type Agency, CLIENT } from "./agency";
import { pageOf } from "./latency";
import { cpuMsOf } from "./process";
import { formatMs, percentile } from "./report";
import { open, timeRequest } from "./request";

export interface Outcome {
  figures: string;
  /** For a load with a target beside that on memory. */
  isMet?: boolean;
}

export const ADDRESS_HEADER = "X-Visitor";

const NEW_TICKET = "/consultant/support/new";
const STALL_MS = 5000;
const QUICK_MS = 2000;
const FIELD_COUNT = 150_000;

function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

async function answer(
  sending: Promise<Response>,
): Promise<{ status: number; text: string; elapsedMs: number }> {
  const started = performance.now();
  const response = await sending;
  const text = await response.text();
  return { status: response.status, text, elapsedMs: performance.now() - started };
}

function formWith(fields: Record<string, string>, fileField: string, files: File[]): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  for (const file of files) form.append(fileField, file);
  return form;
}

function ticketWith(files: File[]): FormData {
  return formWith({ subject: "Recordings", description: "Attached." }, "files", files);
}

export async function largeUploads({ client }: Agency): Promise<Outcome> {
  const file = new File([randomBytes(MAX_FILE_BYTES)], "recording.bin");
  const form = ticketWith(times(MAX_FILES, () => file));
  const answers = await Promise.all(times(10, () => answer(client.post(NEW_TICKET, form))));
  for (const { status } of answers) assert.equal(status, 303);
  assert.equal(await db.attachment.count({ where: { sizeBytes: MAX_FILE_BYTES } }), 10 * MAX_FILES);
  return { figures: "all stored" };
}

/** Takes nothing for a while and then the rest, and returns how many bytes came. */
async function downloadSlowly(agency: Agency, path: string): Promise<number> {
  const response = await open(pageOf(agency, path));
  await sleep(STALL_MS);
  let bytes = 0;
  for await (const chunk of response) bytes += (chunk as Buffer).length;
  return bytes;
}

/** Of a file that `largeUploads` stored. */
export async function slowDownloads(agency: Agency): Promise<Outcome> {
  const path = attachmentPath((await db.attachment.findFirstOrThrow()).id);
  const sizes = await Promise.all(times(30, () => downloadSlowly(agency, path)));
  for (const size of sizes) assert.equal(size, MAX_FILE_BYTES);
  return { figures: "all whole" };
}

/** Gives the benchmark's client 100 MB of replies, which the rate limit would take a day to let in. */
export async function seedLongHistory(): Promise<void> {
  const ticketId = seededId("ticket", 0);
  for (let batch = 0; batch < 50; batch += 1) {
    const data = times(100, () => ({
      ticketId,
      message: randomBytes(10_000).toString("hex"),
      isStaffReply: false,
      createdAt: now(),
    }));
    await db.ticketMessage.createMany({ data });
  }
}

export async function largeDataDownloads(agency: Agency): Promise<Outcome> {
  const path = "/consultant/settings/data";
  const size = Math.min(...(await Promise.all(times(3, () => downloadSlowly(agency, path)))));
  assert.ok(size > 100e6, `Only ${size} bytes came`);
  return { figures: `${Math.round(size / 1e6)} MB each` };
}

export async function rowOfCommas({ admin }: Agency): Promise<Outcome> {
  const file = new File(["Email,First Name\n".padEnd(MAX_FILE_BYTES, ",")], "clients.csv");
  const { text, elapsedMs } = await answer(admin.post("/admin/data", formWith({}, "file", [file])));
  assert.ok(text.includes("more than 500 columns"), "The row was not refused");
  return { figures: `refused in ${formatMs(elapsedMs)}`, isMet: elapsedMs <= QUICK_MS };
}

export async function manyFields({ site }: Agency): Promise<Outcome> {
  const names = times(FIELD_COUNT, (index) => `f${index.toString(36)}`);
  const parts = names.map(
    (name) => `--b\r\nContent-Disposition: form-data; name="${name}"\r\n\r\n`,
  );
  const urlEncoded = "application/x-www-form-urlencoded";
  const plain = new Blob([names.join("&")], { type: urlEncoded });
  const multipart = new Blob([parts.join("\r\n"), "\r\n--b--"], {
    type: "multipart/form-data; boundary=b",
  });
  const post = (body: BodyInit, sender: number): ReturnType<typeof answer> => {
    const headers = { [ADDRESS_HEADER]: `192.0.2.${sender}` };
    return answer(new HttpClient(site).fetch("/contact", { method: "POST", body, headers }));
  };

  async function medianMs(status: number, bodyOf: (round: number) => BodyInit): Promise<number> {
    const samples: number[] = [];
    for (let round = 1; round <= 21; round += 1) {
      const answered = await post(bodyOf(round), round);
      assert.equal(answered.status, status);
      if (status === 413) assert.match(answered.text, /2,000 fields/);
      samples.push(answered.elapsedMs);
    }
    return percentile(samples, 0.5);
  }

  const inquiry = (round: number): BodyInit =>
    new URLSearchParams({ ...INQUIRY, email: `visitor${round}@example.com` });
  const ordinaryMs = await medianMs(303, inquiry);
  const [plainMs, multipartMs] = [
    await medianMs(413, () => plain),
    await medianMs(413, () => multipart),
  ];
  let posts = 1;
  while ((await post(plain, 0)).status !== 429) assert.ok((posts += 1) < 100, "No rate limit");

  const ratio = plainMs / ordinaryMs;
  return {
    figures: `${ratio.toFixed(1)}× an ordinary post (${formatMs(plainMs)} / ${formatMs(ordinaryMs)}); as multipart ${formatMs(multipartMs)}; post ${posts} gets 429`,
    isMet: ratio <= 5,
  };
}

const EVERY_MINUTE = `FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR=${times(24, String)};BYMINUTE=${times(60, String)}`;
/** The second must be counted from 1970, and yields one instant for each year's half a million. */
const COSTLY_RULES = [EVERY_MINUTE, `${EVERY_MINUTE};BYSETPOS=-1;COUNT=999`];

function calendarWith(rule: string): File {
  const event = ["UID:1", "DTSTART;TZID=America/New_York:19700101T000000", "DURATION:PT1M"];
  const lines = ["BEGIN:VEVENT", ...event, `RRULE:${rule}`, "END:VEVENT"];
  return new File([["BEGIN:VCALENDAR", ...lines, "END:VCALENDAR"].join("\r\n")], "work.ics");
}

export async function costlyCalendars({ admin }: Agency): Promise<Outcome> {
  const outcomes: string[] = [];
  for (const rule of COSTLY_RULES) {
    const form = formWith({ intent: "upload" }, "file", [calendarWith(rule)]);
    const { status, elapsedMs } = await answer(admin.post("/admin/calendar/integrations", form));
    assert.ok(status === 303 || status === 400, `The upload answered ${status}`);
    outcomes.push(`${status === 303 ? "taken" : "refused"} in ${formatMs(elapsedMs)}`);
  }
  return { figures: outcomes.join("; ") };
}

/** `largeUploads` has used the whole quota. */
export async function endlessAttachments({ site, client }: Agency): Promise<Outcome> {
  const form = ticketWith([new File([randomBytes(MAX_FILE_BYTES)], "recording.bin")]);
  const stored = await db.attachment.count();
  let overQuota = 0;
  for (;;) {
    const { status, text } = await answer(client.post(NEW_TICKET, form));
    if (status === 429) break;
    assert.match(text, /can hold 500 MB of attachments/);
    assert.ok((overQuota += 1) < 100, "No rate limit");
  }
  assert.equal(await db.attachment.count(), stored);
  await HttpClient.signedIn(site, CLIENT);
  return { figures: `${overQuota} refused by the quota, then 429; sign-in works` };
}

export async function trackedVisits({ site }: Agency): Promise<Outcome> {
  async function cpuMsFor(count: number, pathOf: () => string): Promise<number> {
    const before = cpuMsOf(site.server.pid);
    for (let sent = 0; sent < count; sent += 10) {
      await Promise.all(times(10, () => timeRequest({ url: site.url + pathOf() })));
    }
    return cpuMsOf(site.server.pid) - before;
  }
  const tracked = (): string => `/?utm_source=x&click_id=${randomBytes(8).toString("hex")}`;
  await cpuMsFor(5000, tracked);
  const [bareMs, trackedMs] = [await cpuMsFor(20_000, () => "/"), await cpuMsFor(20_000, tracked)];
  const ratio = trackedMs / bareMs;
  return {
    figures: `${ratio.toFixed(2)}× the CPU of / (${trackedMs} / ${bareMs} ms for 20,000)`,
    isMet: ratio <= 1.5,
  };
}
