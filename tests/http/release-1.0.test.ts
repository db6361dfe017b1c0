/** Today's build against what release 1.0 (commit aeb0f84) was recorded doing with its fixture. */
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { FormSender, type FormUse } from "../support/release/form-use";
import { Installation } from "../support/release/installation";
import { commandsOf, routesOf } from "../support/release/interface";
import { type Outputs, readOutputs } from "../support/release/outputs";
import { archiveOf, readRecording } from "../support/release/recording";
import { signIn, type Visitors } from "../support/release/visitors";

const RELEASE = "1.0.0";
const recorded = readRecording(RELEASE);

// What differs from 1.0 on purpose.

/** They follow 1.0's columns, so a program that reads by position is not disturbed. */
const ADDED_COLUMNS: Record<string, string[]> = {
  // Since 1.1, imported hours can expire.
  "/admin/data/template": ["Expires on"],
  // People can share a client, clients can be merged, and staff can open a ticket.
  "/admin/data/export/users": ["Client company", "Client role", "Hourbank client ID"],
  "/admin/data/export/ledger": ["Client ID", "Pair ID"],
  "/admin/data/export/tickets": ["Opened by staff"],
  // Orders can have tax, part payments, credits and discount codes.
  "/admin/data/export/orders": [
    "Net (USD)",
    "Tax (USD)",
    "Credited (USD)",
    "Outstanding (USD)",
    "Discount code",
    "Discount (USD)",
  ],
  // A lead records where it came from.
  "/admin/data/export/leads": ["Source page", "Campaign", "Campaign source", "Campaign medium"],
  "/admin/data/export/payments": ["Tax", "Tax refunded", "Tax corrected"],
  // A session says whose it is, whom it is for, and the day of its work.
  "/admin/data/export/sessions": ["Staff", "For", "Work date"],
  // Work has a day of its own.
  "/consultant/hours/statement.csv": ["Work date", "Done by"],
};

/** Since 1.1 the PDFs have a Chinese font. 1.0 printed a box for the client's 李, and a note on it. */
function withChineseName(lines: string[]): string[] {
  return lines
    .filter((line) => !line.startsWith("□ stands for a character"))
    .flatMap((line) => line.replace("□", "\n李\n").split("\n"));
}

/** By page, and intent if it has one. */
const CHANGED_ANSWERS: Record<string, string> = {
  // Since 1.1, a client who signs in here is told so on this page, not sent on to a refusal.
  "/admin/login": "303 /admin/login",
};

/** These pages search for a client and send `client`. A post of `email` is still answered as it was. */
const PICKS_CLIENT = /^\/admin\/(sessions\/(grant|log|new)|payments\/unmatched\/match)/;

const labelOf = ({ page, intent }: FormUse) => [page, intent].filter(Boolean).join(" ");
const tableOf = (lines: unknown): string[][] => parse((lines as string[]).join("\n"));
const addresses = (kind: RegExp) => Object.keys(recorded.outputs).filter((each) => kind.test(each));

const inPlace = new Installation(".", recorded.instant);
const restored = new Installation(".", recorded.instant);
const opened = new Map<Installation, { visitors: Visitors; outputs: Outputs }>();

async function open(site: Installation, putData: Promise<unknown>): Promise<void> {
  await putData;
  await site.serve();
  const visitors = await signIn(site, recorded.adminSecret);
  opened.set(site, { visitors, outputs: await readOutputs(visitors, addresses(/./)) });
}

beforeAll(async () => {
  const archive = archiveOf(RELEASE);
  const openings = [
    open(inPlace, inPlace.unpack(archive)),
    open(restored, restored.run("restore", archive)),
  ];
  // Both end before either can fail, so that no server starts after the clean-up.
  await Promise.allSettled(openings);
  await Promise.all(openings);
}, 180_000);
afterAll(() => Promise.all([inPlace.remove(), restored.remove()]));

describe.each([
  ["opened in place", inPlace],
  ["restored", restored],
])("1.0's data, %s,", (_way, site) => {
  const output = (address: string) => opened.get(site)!.outputs[address];

  test.each(addresses(/hours(\/purchases)?$/))("has the same balances on %s", (address) => {
    expect(output(address)).toEqual(recorded.outputs[address]);
  });

  test.each(addresses(/\.csv$|^\/admin\/data\//))("has the same table in %s", (address) => {
    const [before, now] = [tableOf(recorded.outputs[address]), tableOf(output(address))];
    const columns = before[0]!;
    expect(now[0]).toEqual([...columns, ...(ADDED_COLUMNS[address.split("?")[0]!] ?? [])]);
    expect(now.map((row) => row.slice(0, columns.length))).toEqual(before);
  });

  test.each(addresses(/\.pdf$|\/documents\//))("has the same text in %s", (address) => {
    expect(output(address)).toEqual(withChineseName(recorded.outputs[address] as string[]));
  });

  test("gives the client every value of their own data", () => {
    const address = "/consultant/settings/data";
    expect(output(address)).toMatchObject(recorded.outputs[address] as object);
  });
});

test("every route of 1.0 is there, with its methods", () => {
  const routes = routesOf(".");
  expect(recorded.routes.filter((route) => !routes.includes(route))).toEqual([]);
});

test("every command of 1.0 is there, with its arguments and flags", async () => {
  const commands = await commandsOf(inPlace);
  expect(recorded.commands.filter((command) => !commands.includes(command))).toEqual([]);
});

test("every form of 1.0 keeps its fields, and answers a post of those alone as it did", async () => {
  const sender = new FormSender(inPlace, opened.get(inPlace)!.visitors);
  for (const use of recorded.forms) {
    const label = labelOf(use);
    const page = await sender.reopen(use);
    if (!use.unseen) {
      expect.soft(page.form, `the form on ${label}`).toBeDefined();
      const lost = Object.keys(use.fields).filter((name) => !(name in (page.form?.fields ?? {})));
      expect
        .soft(lost, `fields lost from ${label}`)
        .toEqual(PICKS_CLIENT.test(label) ? ["email"] : []);
    }
    if (use.method === "GET") continue;
    const answer = await sender.send(use, page);
    expect.soft(answer, `the answer to ${label}`).toBe(CHANGED_ANSWERS[label] ?? use.answer);
  }
});
