import fs from "node:fs";
import { expect, test } from "vitest";
import { MAX_FILE_BYTES } from "~/domain/submissions/uploads";
import {
  adminTicketPath,
  attachmentPath,
  ticketPath,
  ticketReference,
} from "~/domain/tickets/ticket";
import { EXPORTS } from "~/domain/transfer/export/catalog";
import { db } from "~/platform/db/client.server";
import { attachmentsFolder } from "~/platform/paths.server";
import { SAVED_FIELD } from "~/web/shared/saved-values";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { upload } from "../../sandbox/samples/upload";
import { HttpClient, textOf } from "../../sandbox/site/http";
import { freshSite } from "../support/domain";
import { makeTicket } from "../support/tickets";

const AS_DATA = `?_data=${encodeURIComponent("routes/consultant.support_.$ticketId")}`;

function replyForm(message: string, files: File[] = []): FormData {
  const form = new FormData();
  form.set("intent", "reply");
  form.set("message", message);
  for (const file of files) form.append("files", file);
  return form;
}

test("another client's ticket and its files are not found, and nothing changes", async () => {
  const site = await freshSite();
  const owner = await makeClient();
  const page = upload('Zoë "李".html', "<script>alert(1)</script>", "text/html");
  const path = ticketPath(await makeTicket(owner, { files: [page] }));
  const filePath = attachmentPath((await db.attachment.findFirstOrThrow()).id);
  const snapshot = async () => [
    await db.ticket.findMany({ include: { messages: true, attachments: true } }),
    await db.mail.count(),
    fs.readdirSync(attachmentsFolder()),
  ];
  const before = await snapshot();

  const stranger = await HttpClient.signedIn(site, await makeClient());
  for (const url of [path, path + AS_DATA]) {
    const responses = [
      await stranger.fetch(url),
      await stranger.post(url, replyForm("Mine now", [new File(["x"], "x.txt")])),
      await stranger.post(url, { intent: "update", status: "closed", priority: "low" }),
    ];
    for (const response of responses) {
      expect(response.status).toBe(404);
      expect(await response.text()).not.toContain("Checkout is slow");
    }
  }
  expect((await stranger.fetch(filePath)).status).toBe(404);
  expect((await new HttpClient(site).fetch(filePath)).status).toBe(401);
  expect(await stranger.read("/consultant/support")).toContain("No support tickets yet");
  expect(await snapshot()).toEqual(before);

  for (const reader of [owner, await makeAdmin()]) {
    const response = await (await HttpClient.signedIn(site, reader)).fetch(filePath);
    expect(await response.text()).toBe("<script>alert(1)</script>");
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(
        /^attachment;.*Zo%C3%AB%20%22%E6%9D%8E%22\.html$/,
      ),
      "x-content-type-options": "nosniff",
    });
  }
});

test("an internal note is in no client mail, page, loader data or export", async () => {
  const site = await freshSite();
  const owner = await makeClient();
  const id = await makeTicket(owner);
  const client = await HttpClient.signedIn(site, owner);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  await admin.post(adminTicketPath(id), { intent: "note", note: "Pays late" });
  await admin.post(adminTicketPath(id), replyForm("It is mended"));
  expect(await admin.read(adminTicketPath(id))).toContain("Pays late");

  const body = async (reader: HttpClient, path: string) => (await reader.fetch(path)).text();
  const exports = await Promise.all(
    EXPORTS.map(({ name }) => body(admin, `/admin/data/export/${name}`)),
  );
  const places = [
    JSON.stringify(await site.mailTo(owner.email, /^Re:/)),
    JSON.stringify(await db.mail.findMany()),
    await body(client, ticketPath(id)),
    await body(client, ticketPath(id) + AS_DATA),
    await body(client, "/consultant/settings/data"),
    exports.join(),
  ];
  for (const place of places) {
    expect(place).toContain("It is mended");
    expect(place).not.toContain("Pays late");
  }
});

test("a refused reply names the cause and keeps what was typed", async () => {
  const site = await freshSite();
  const owner = await makeClient();
  const path = ticketPath(await makeTicket(owner));
  const client = await HttpClient.signedIn(site, owner);
  const tooLarge = new File([Buffer.alloc(MAX_FILE_BYTES + 1)], "video.mov");
  const tooMany = Array.from({ length: 6 }, () => new File(["x"], "x.txt"));

  const refusals: [FormData, number, string][] = [
    [replyForm(" \n "), 400, "Message is required"],
    [replyForm("x".repeat(20_001)), 400, "Message must be at most 20,000 characters"],
    [replyForm("My draft", [tooLarge]), 413, "video.mov is larger than the 10 MB limit"],
    [replyForm("My draft", tooMany), 413, "at most 5 files"],
  ];
  for (const [form, status, cause] of refusals) {
    const response = await client.post(path, form);
    const text = await textOf(response);
    expect(response.status).toBe(status);
    expect(text).toContain(cause);
    expect(text).toContain(String(form.get("message")).trim());
  }
  expect(await db.ticketMessage.count()).toBe(0);

  const atTheLimit = new File([Buffer.alloc(MAX_FILE_BYTES)], "video.mov");
  expect((await client.post(path, replyForm("Smaller", [atTheLimit]))).status).toBe(303);
});

test("a reply shows as new on the dashboard and in the list, and staff see the number", async () => {
  const site = await freshSite();
  const owner = await makeClient();
  const id = await makeTicket(owner);
  const client = await HttpClient.signedIn(site, owner);
  const admin = await HttpClient.signedIn(site, await makeAdmin());
  const pages = () => Promise.all([client.read("/consultant"), client.read("/consultant/support")]);
  expect(await admin.read("/admin/support-tickets")).toContain(ticketReference(id));

  await admin.post(adminTicketPath(id), replyForm("It is mended"));
  for (const page of await pages()) expect(page).toContain("New reply");
  await client.read(ticketPath(id));
  for (const page of await pages()) expect(page).not.toContain("New reply");
});

test("an update from an old page keeps what the other side has changed since", async () => {
  const site = await freshSite();
  const [owner, staff] = [await makeClient(), await makeAdmin()];
  const id = await makeTicket(owner);
  const client = await HttpClient.signedIn(site, owner);
  const admin = await HttpClient.signedIn(site, staff);
  const seen = { status: "open", priority: "medium", assigneeId: "" };
  const oldPage = { intent: "update", ...seen, [SAVED_FIELD]: JSON.stringify(seen) };

  await admin.post(adminTicketPath(id), { ...oldPage, status: "in_progress" });
  await client.post(ticketPath(id), { ...oldPage, priority: "urgent" });
  await admin.post(adminTicketPath(id), { ...oldPage, assigneeId: staff.id });
  expect(await db.ticket.findFirst()).toMatchObject({
    status: "in_progress",
    priority: "urgent",
    assigneeId: staff.id,
  });
});
