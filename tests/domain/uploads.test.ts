import fs from "node:fs";
import { Readable } from "node:stream";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { asPerson, asStaff } from "~/domain/access/principal";
import { DomainError } from "~/domain/basics/errors";
import { discardUploads, readUpload } from "~/domain/submissions/uploads.server";
import { deleteTicket } from "~/domain/tickets/manage.server";
import { replyAsClient, replyAsStaff } from "~/domain/tickets/write.server";
import { db } from "~/platform/db/client.server";
import { DISK_RESERVE_BYTES } from "~/platform/disk.server";
import { attachmentsFolder, uploadsFolder } from "~/platform/paths.server";
import { readForm } from "~/web/request/body.server";
import { configure, makeAdmin, makeClient } from "../../sandbox/samples/factories";
import { upload } from "../../sandbox/samples/upload";
import { freshDatabase } from "../support/domain";
import { makeTicket } from "../support/tickets";

const MEGABYTE = 1024 * 1024;
const CHUNK_BYTES = 64 * 1024;

function formWith(files: Buffer[], fields: [string, string][] = [["message", "My draft"]]) {
  const form = new FormData();
  for (const [index, file] of files.entries()) {
    form.append("files", new Blob([new Uint8Array(file)]), `${index}.bin`);
  }
  for (const [name, value] of fields) form.append(name, value);
  return form;
}

/** In chunks, as from a socket. With `share` below 1, the connection is lost part of the way. */
async function requestOf(form: FormData | URLSearchParams, share = 1): Promise<Request> {
  const encoded = new Response(form);
  const bytes = new Uint8Array(await encoded.arrayBuffer());
  let sent = 0;
  const body = new ReadableStream({
    pull(controller) {
      if (sent < bytes.length * share) controller.enqueue(bytes.slice(sent, (sent += CHUNK_BYTES)));
      else if (share < 1) controller.error(new Error("aborted"));
      else controller.close();
    },
  });
  const init = { method: "POST", headers: encoded.headers, body, duplex: "half" };
  return new Request("http://localhost/", init);
}

function bytesHeld(): number {
  const files = fs.existsSync(uploadsFolder()) ? fs.readdirSync(uploadsFolder()) : [];
  return files.reduce((sum, name) => sum + fs.statSync(`${uploadsFolder()}/${name}`).size, 0);
}

/** Stands in for a small volume, which cannot be mounted without root. */
function shrinkDisk(roomBytes: number): void {
  const statfs = vi.spyOn(fs.promises, "statfs").mockImplementation(async () => ({
    ...fs.statfsSync("."),
    bsize: 1,
    bavail: DISK_RESERVE_BYTES + roomBytes - bytesHeld(),
  }));
  onTestFinished(() => statfs.mockRestore());
}

test("files arrive on disk whole and in order, and only for a form that takes them", async () => {
  await freshDatabase();
  const contents = [Buffer.alloc(300_000, "a"), Buffer.from("b"), Buffer.alloc(200_000, "c")];
  const ignored = await readForm(await requestOf(formWith(contents)), false);
  expect([ignored.files, bytesHeld()]).toEqual([[], 0]);

  const { files, values } = await readForm(await requestOf(formWith(contents)), true);
  expect(values).toEqual({ message: "My draft" });
  expect(Buffer.concat(await Promise.all(files.map(readUpload))).toString()).toBe(
    contents.join(""),
  );
  expect(files.map(({ sizeBytes }) => sizeBytes)).toEqual([300_000, 1, 200_000]);
});

test.each([0.1, 0.5, 0.9])("a form that breaks off at %s leaves no file", async (share) => {
  await freshDatabase();
  const form = formWith([Buffer.alloc(MEGABYTE), Buffer.alloc(MEGABYTE)]);
  await expect(readForm(await requestOf(form, share), true)).rejects.toThrow("not arrive whole");
  expect(fs.readdirSync(uploadsFolder())).toEqual([]);
});

test("a damaged form is read or clearly refused, never hangs and leaves no file", async () => {
  await freshDatabase();
  const part = (disposition: string, content: string) => [
    "--b\r\n",
    "Content-Disposition: form-data",
    disposition,
    "\r\n\r\n",
    content,
    "\r\n",
  ];
  const pieces = [
    ...part('; name="files"; filename="a.bin"', "a".repeat(100_000)),
    ...part('; name="message"', "My draft"),
    ...part('; name="files"; filename="b.bin"', "b".repeat(100_000)),
    "--b--",
  ];
  const lostPieces = fc.uniqueArray(fc.nat(pieces.length - 1), { maxLength: 3 });
  const chunkBytes = fc.constantFrom(1000, CHUNK_BYTES, MEGABYTE);
  const property = fc.asyncProperty(lostPieces, chunkBytes, async (lost, size) => {
    const bytes = Buffer.from(pieces.filter((_, index) => !lost.includes(index)).join(""));
    const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, index) =>
      bytes.subarray(index * size, (index + 1) * size),
    );
    const headers = { "Content-Type": "multipart/form-data; boundary=b" };
    const init = {
      method: "POST",
      headers,
      body: Readable.toWeb(Readable.from(chunks)) as ReadableStream,
      duplex: "half",
    };
    await readForm(new Request("http://localhost/", init), true).then(
      ({ files }) => discardUploads(files),
      (error) => expect(error).toBeInstanceOf(DomainError),
    );
    expect(fs.existsSync(uploadsFolder()) ? fs.readdirSync(uploadsFolder()) : []).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 100, timeout: 5000, endOnFailure: true });
});

test("uploads at once stop short of the disk's reserve, and what was typed survives", async () => {
  await freshDatabase();
  shrinkDisk(2.5 * MEGABYTE);
  const send = async () => readForm(await requestOf(formWith([Buffer.alloc(MEGABYTE)])), true);
  expect((await send()).fileError).toBeUndefined();

  const forms = await Promise.all([send(), send(), send(), send()]);
  const refused = forms.filter(({ fileError }) => fileError);
  expect(refused.length).toBeGreaterThanOrEqual(3);
  for (const form of refused) {
    expect(form).toMatchObject({ files: [], values: { message: "My draft" } });
    expect(String(form.fileError)).toContain("disk is too full");
  }
  expect(bytesHeld()).toBe((1 + forms.length - refused.length) * MEGABYTE);
});

test("a form may have 2,000 fields and no more, in either encoding", async () => {
  await freshDatabase();
  const fields = (count: number) =>
    Array.from({ length: count }, (_, index): [string, string] => [`f${index}`, "x"]);
  for (const encode of [
    (count: number) => new URLSearchParams(fields(count)),
    (count: number) => formWith([], fields(count)),
  ]) {
    const { values } = await readForm(await requestOf(encode(2000)), false);
    expect(Object.keys(values)).toHaveLength(2000);
    await expect(readForm(await requestOf(encode(2001)), false)).rejects.toThrow("2,000 fields");
  }

  const withFile = await requestOf(formWith([Buffer.alloc(MEGABYTE)], fields(5000)));
  await expect(readForm(withFile, true)).rejects.toThrow("2,000 fields");
  expect(bytesHeld()).toBe(0);
});

test("the names of fields count toward the 1 MB of text", async () => {
  await freshDatabase();
  const names = Array.from({ length: 30 }, (_, index): [string, string] => [
    `${"n".repeat(50_000)}${index}`,
    "",
  ]);
  await expect(readForm(await requestOf(formWith([], names)), true)).rejects.toThrow("1 MB");
});

test("a client's attachments stay within their quota, which staff's files do not use", async () => {
  await freshDatabase();
  await configure("tickets", { attachmentQuotaMegabytes: 1 });
  const [client, other, admin] = [await makeClient(), await makeClient(), await makeAdmin()];
  const half = () => [upload("half.bin", Buffer.alloc(MEGABYTE / 2))];
  const ticketId = await makeTicket(client, { files: half() });
  const staff = { actor: asStaff(admin), ticketId, message: "See this." };
  const reply = { actor: asPerson(client), ticketId, message: "And this." };
  await replyAsStaff({ ...staff, files: half() });

  const atOnce = await Promise.allSettled([
    replyAsClient({ ...reply, files: half() }),
    replyAsClient({ ...reply, files: half() }),
  ]);
  expect(atOnce.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  await expect(makeTicket(client, { files: [upload("byte.txt", "x")] })).rejects.toThrow(
    "can hold 1 MB of attachments, and 0 KB is left",
  );
  expect([await db.ticket.count(), fs.readdirSync(attachmentsFolder()).length]).toEqual([1, 3]);

  await replyAsClient(reply);
  await replyAsStaff({ ...staff, files: half() });
  await makeTicket(other, { files: half() });
  await deleteTicket(staff);
  await makeTicket(client, { files: half() });
  expect(await db.attachment.count()).toBe(2);
});
