import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { attachmentPath, ticketPath } from "~/domain/tickets/ticket";
import { db } from "~/platform/db/client.server";
import { uploadsFolder } from "~/platform/paths.server";
import { makeClient } from "../../sandbox/samples/factories";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { type Site, startSite } from "../../sandbox/site/site";
import { waitFor } from "../../sandbox/site/wait";
import { makeTicket } from "../support/tickets";

const NEW_TICKET = "/consultant/support/new";
const DROPPED = "Your files were dropped. Please choose them again.";

let site: Site;
beforeAll(async () => void (site = await startSite({ env: { CLIENT_IP_HEADER: "x-visitor" } })));
afterAll(() => site.close());

const arriving = () => (fs.existsSync(uploadsFolder()) ? fs.readdirSync(uploadsFolder()) : []);
const signedInClient = async () => HttpClient.signedIn(site, await makeClient());

function ticketForm(subject: string, content?: string): FormData {
  const form = new FormData();
  form.set("subject", subject);
  form.set("description", "What I typed");
  if (content !== undefined) form.set("files", new Blob([content]), "log.txt");
  return form;
}

/** Resolves once the first part of a file is on the server's disk. */
async function beginUpload(client: HttpClient): Promise<http.ClientRequest> {
  const headers = {
    Cookie: client.cookieHeader,
    "Content-Type": "multipart/form-data; boundary=b",
  };
  const request = http.request(site.url + NEW_TICKET, { method: "POST", headers, agent: false });
  request.on("error", () => undefined);
  request.write('--b\r\nContent-Disposition: form-data; name="files"; filename="a.bin"\r\n\r\n');
  request.write(Buffer.alloc(200_000));
  await waitFor("the file to begin", () => arriving().length === 1);
  return request;
}

test("without script, a failed ticket form says that its files were dropped", async () => {
  const client = await signedInClient();
  const invalid = await textOf(await client.post(NEW_TICKET, ticketForm("", "slow")));
  for (const words of ["Subject is required", DROPPED, "What I typed"]) {
    expect(invalid).toContain(words);
  }
  const refused = await textOf(await client.post(NEW_TICKET, ticketForm("Slow", "")));
  expect(refused).toContain(`log.txt is empty. ${DROPPED}`);
  expect(await textOf(await client.post(NEW_TICKET, ticketForm("")))).not.toContain(DROPPED);

  const byScript = `${NEW_TICKET}?_data=routes/consultant.support.new`;
  const { fieldErrors } = await (await client.post(byScript, ticketForm("", "slow"))).json();
  expect(fieldErrors).toEqual({ subject: "Subject is required" });
  expect(arriving()).toEqual([]);
});

test("a streamed download is whole, names its length and is not compressed", async () => {
  const client = await signedInClient();
  const content = "0123456789".repeat(100_000);
  expect((await client.post(NEW_TICKET, ticketForm("Slow", content))).status).toBe(303);
  expect(arriving()).toEqual([]);

  const path = attachmentPath((await db.attachment.findFirstOrThrow()).id);
  const file = await client.fetch(path);
  expect(file.headers.get("Content-Length")).toBe("1000000");
  expect(await file.text()).toBe(content);
  expect((await client.fetch(path, { method: "HEAD" })).status).toBe(200);
  const data = await client.fetch("/consultant/settings/data");
  expect(data.headers.get("Content-Encoding")).toBeNull();
  expect((await data.json()).tickets).toHaveLength(1);
});

test("invalid and oversized posts count toward the contact form's limit", async () => {
  const visitor = new HttpClient(site);
  const post = (fields: Record<string, string>, address = "192.0.2.1") =>
    visitor.post("/contact", fields, { "X-Visitor": address });
  const names = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`f${index}`, ""]));

  for (let round = 0; round < 15; round += 1) {
    expect((await post({ message: "No name" })).status).toBe(400);
    expect((await post(names)).status).toBe(413);
  }
  expect((await post(names)).status).toBe(429);
  const limited = await post({ message: "What I typed" });
  expect(limited.status).toBe(429);
  expect(await textOf(limited)).toContain("What I typed");
  expect(await textOf(await post(names, "192.0.2.2"))).toContain("at most 2,000 fields");
});

test("tickets and replies share a rate limit for each client", async () => {
  const owner = await makeClient();
  const client = await HttpClient.signedIn(site, owner);
  const path = ticketPath(await makeTicket(owner));
  const reply = () => client.post(path, { intent: "reply", message: "Any news?" });
  for (let count = 0; count < 60; count += 1) expect((await reply()).status).toBe(303);

  expect((await reply()).status).toBe(429);
  const limited = await client.post(NEW_TICKET, ticketForm("Slow"));
  expect(await textOf(limited)).toMatch(/Too many attempts.*What I typed/);
  expect((await (await signedInClient()).post(NEW_TICKET, ticketForm("Slow"))).status).toBe(303);
});

test("an upload leaves no file when its sender leaves, or when the server is killed", async () => {
  const client = await signedInClient();
  (await beginUpload(client)).destroy();
  await waitFor("the file to go", () => arriving().length === 0);

  const cutOff = once(await beginUpload(client), "error");
  await site.server.stop("SIGKILL");
  await cutOff;
  expect(arriving()).toHaveLength(1);
  await site.restart();
  expect(arriving()).toEqual([]);
});
