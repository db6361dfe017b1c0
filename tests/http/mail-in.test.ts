import { expect, test } from "vitest";
import { INCOMING_MAIL_PATH, incomingMailPath, MAX_MAIL_BYTES } from "~/domain/mail-in/incoming";
import { SAVED_REPLIES_PATH } from "~/domain/tickets/saved-reply";
import { adminTicketPath, ticketPath } from "~/domain/tickets/ticket";
import { db } from "~/platform/db/client.server";
import { makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { postMail, rawMail, replyTo } from "../../sandbox/samples/mail";
import { HttpClient } from "../../sandbox/site/http";
import { waitFor } from "../../sandbox/site/wait";
import { freshSite } from "../support/domain";
import { arrive, MAIL_IN } from "../support/mail-in";
import { makeTicket } from "../support/tickets";

test("posted mail joins its ticket or is held, and staff file what is held", async () => {
  const site = await freshSite({ env: MAIL_IN });
  const client = await makeClient();
  const staff = await HttpClient.signedIn(site, await makeAdmin());
  const ticketId = await makeTicket(client);
  const toClient = await site.mailTo(client.email, "Checkout is slow");
  const raw = await rawMail(replyTo(toClient, "<b>Still</b> slow"));

  const wrongSecret = { ...site, env: { INBOUND_MAIL_SECRET: "a guess" } };
  expect((await postMail(wrongSecret, raw)).status).toBe(401);
  expect((await postMail(site, "")).status).toBe(400);
  expect((await postMail(site, '{"from":"a@b.co"}')).status).toBe(400);
  expect((await postMail(site, Buffer.alloc(MAX_MAIL_BYTES + 1, "A: b\n"))).status).toBe(413);
  expect(await db.incomingMail.count()).toBe(0);

  expect((await postMail(site, raw)).status).toBe(200);
  expect(await db.incomingMail.count()).toBe(1);
  const forwarded = { ...replyTo(toClient, "From a friend"), from: "Fay Friend <fay@example.org>" };
  const attachments = [{ filename: "notes.txt", content: "notes" }];
  const friends = await rawMail({ ...forwarded, attachments });
  await postMail(site, friends);
  const { id } = await waitFor("held mail", () =>
    db.incomingMail.findFirst({ where: { status: "held" } }),
  );

  const portal = await HttpClient.signedIn(site, client);
  const page = await (await portal.fetch(ticketPath(ticketId))).text();
  expect(page).toContain("&lt;b&gt;Still&lt;/b&gt; slow");
  expect(page).toContain("Whole message");
  expect(page).not.toContain("From a friend");
  expect(await staff.read("/admin")).toContain("Held mail");
  expect(await staff.read("/admin/settings")).toContain("The last mail arrived");
  expect(await staff.read(adminTicketPath(ticketId))).toContain("Held email from Fay Friend");
  expect(await staff.read(INCOMING_MAIL_PATH)).toContain("sent to somebody else");
  const original = await staff.fetch(`${incomingMailPath(id)}/original`);
  expect(await original.text()).toBe(friends.toString());

  const twice = { intent: "reply", formKey: "one click" };
  for (let click = 0; click < 2; click += 1) {
    const response = await staff.post(incomingMailPath(id), twice);
    expect(response.headers.get("Location")).toBe(adminTicketPath(ticketId));
  }
  expect(await portal.read(ticketPath(ticketId))).toMatch(/Fay Friend.*From a friend.*notes\.txt/s);
  expect(await db.ticketMessage.count()).toBe(2);
});

test("each form on a held mail does what it says, and a site without a secret takes no mail", async () => {
  const site = await freshSite();
  expect((await postMail(site, "From: a@b.co\n\nHi")).status).toBe(404);
  const client = await makeClient();
  const staff = await HttpClient.signedIn(site, await makeAdmin());
  const inReplyTo = `<ticket-${await makeTicket(client)}-client@127.0.0.1>`;

  const statuses = { ticket: "ticket", note: "note", lead: "lead", discard: "discarded" };
  for (const [intent, status] of Object.entries(statuses)) {
    const { id } = (await arrive({ from: "sam@example.org", inReplyTo, text: intent }))!;
    expect(await staff.read(incomingMailPath(id))).toContain("Why it is held");
    const response = await staff.post(incomingMailPath(id), { intent, email: client.email });
    expect((await staff.fetch(response.headers.get("Location")!)).status).toBe(200);
    expect(await db.incomingMail.findUnique({ where: { id } })).toMatchObject({ status });
  }
});

test("a saved reply goes after what was typed, without script and without being sent", async () => {
  const site = await freshSite();
  const staff = await HttpClient.signedIn(site, await makeAdmin({ staffRole: "consultant" }));
  const path = adminTicketPath(await makeTicket(await makeClient({ firstName: "Zoë" })));
  expect(await staff.read(path)).not.toContain("Saved reply");

  const saved = { intent: "add", title: "Thanks", text: "Thank you." };
  expect((await staff.post(SAVED_REPLIES_PATH, saved)).status).toBe(303);
  expect(await (await staff.post(SAVED_REPLIES_PATH, saved)).text()).toContain("has this title");
  const { id } = await db.savedReply.findFirstOrThrow();
  const own = `${SAVED_REPLIES_PATH}/${id}`;
  await staff.post(own, { ...saved, intent: "change", text: "Thank you, {firstName}." });

  const typed = { _form: "reply", savedReplyId: id, message: "Mended." };
  const inserted = await staff.post(path, { ...typed, intent: "insert" });
  expect(await inserted.text()).toContain("Mended.\n\nThank you, Zoë.</textarea>");
  expect(await db.ticketMessage.count()).toBe(0);
  await staff.post(path, typed);
  expect(await db.ticketMessage.findMany()).toMatchObject([{ message: "Mended." }]);

  await staff.post(own, { intent: "delete" });
  expect(await staff.read(SAVED_REPLIES_PATH)).toContain("No saved replies yet");
});
