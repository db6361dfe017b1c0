import { text } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { asPerson } from "~/domain/access/principal";
import { userDataJson } from "~/domain/privacy/my-data.server";
import { replyAsClient } from "~/domain/tickets/write.server";
import { jsonChunks } from "~/platform/json.server";
import { buy, makeClient } from "../../sandbox/samples/factories";
import { upload } from "../../sandbox/samples/upload";
import { freshDatabase } from "../support/domain";
import { makeTicket } from "../support/tickets";

async function* streamed(items: unknown[]): AsyncGenerator<unknown> {
  yield* items;
}

test("streamed JSON reads exactly as JSON.stringify writes it", async () => {
  const lists = fc.array(fc.array(fc.jsonValue({ maxDepth: 2 }), { maxLength: 3 }));
  const property = fc.asyncProperty(lists, fc.jsonValue(), async (rows, plain) => {
    const build = (list: (items: unknown[]) => unknown) => ({
      plain,
      absent: undefined,
      at: new Date(0),
      rows: list(rows.map((items) => ({ items: list(items) }))),
    });
    const whole = build((items) => items);
    expect(await text(jsonChunks(build(streamed)))).toBe(JSON.stringify(whole, null, 2));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("a client's download comes in small chunks, and holds all that is theirs in order", async () => {
  await freshDatabase();
  const [client, other] = [await makeClient(), await makeClient()];
  await buy(client, "hours-2");
  await makeTicket(other, { subject: "Somebody else's" });
  const ticketId = await makeTicket(client, { files: [upload("log.txt", "slow")] });
  const messages = Array.from({ length: 45 }, (_, index) => `${index} `.padEnd(20_000, "x"));
  for (const message of messages) {
    await replyAsClient({ actor: asPerson(client), ticketId, message });
  }

  const chunks: string[] = [];
  for await (const chunk of userDataJson(asPerson(client))) chunks.push(chunk);
  expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(100_000);
  expect(JSON.parse(chunks.join(""))).toMatchObject({
    account: { email: client.email },
    orders: [{ minutes: 120, payments: [{ amountCents: 30_000 }] }],
    hours: [{ totalMinutes: 120, entries: [{ kind: "purchase" }] }],
    sessions: [],
    tickets: [
      {
        messages: messages.map((message) => ({ message })),
        attachments: [{ fileName: "log.txt", sizeBytes: 4 }],
      },
    ],
  });
});
