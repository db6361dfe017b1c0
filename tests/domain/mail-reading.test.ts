import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { SendMailOptions } from "nodemailer";
import { expect, onTestFinished, test } from "vitest";
import { fold } from "~/domain/mail-in/mime/fold";
import { MAX_TEXT_BYTES } from "~/domain/mail-in/mime/parts";
import { readMessage } from "~/domain/mail-in/mime/read";
import { MAX_FILE_BYTES } from "~/domain/submissions/uploads";
import { rawMail } from "../../sandbox/samples/mail";

async function read(mail: SendMailOptions | Buffer) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-mail-"));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const file = path.join(folder, "message.eml");
  fs.writeFileSync(file, Buffer.isBuffer(mail) ? mail : await rawMail({ from: "a@b.co", ...mail }));
  return readMessage({ file, folder });
}

const folded = (text: string) => fold(text, { isReply: true }).text;

const BELOW_THE_WORDS = {
  Gmail: "On Tue, 5 Jan 2027 at 09:12, Agency <a@b.co> wrote:\n\n> Old\n>\n> Older",
  "Gmail, wrapped": "On Tue, Jan 5, 2027 at 9:12 AM The Agency <\nsupport@b.co> wrote:\n\n> Old",
  "Gmail, wrapped late": "On Tue, Jan 5, 2027 at 9:12 AM Agency <a@b.co>\nwrote:\n\n> Old",
  "Gmail, signed below": "On 5 Jan 2027, Agency <a@b.co> wrote:\n> Old\n\n-- \nAna\nAcme",
  "Gmail in German": "Am Di., 5. Jan. 2027 um 09:12 Uhr schrieb Agency <a@b.co>:\n> Alt",
  "Gmail in French": "Le mar. 5 janv. 2027 à 09:12, Agency <a@b.co> a écrit\u00a0:\n> Vieux",
  "Gmail in Japanese": "2027年1月5日(火) 9:12 Agency <a@b.co>:\n\n> 古い",
  "Gmail in Chinese": "Agency <a@b.co> 于2027年1月5日周二 09:12写道：\n\n> 旧",
  "Apple Mail": "Sent from my iPhone\n\n> On 5 Jan 2027, at 09:12, Agency wrote:\n>\n> Old",
  "Apple Mail in German": "Von meinem iPad gesendet\n\n> Am 05.01.2027 um 09:12 schrieb A:\n> Alt",
  Outlook: `${"_".repeat(32)}\nFrom: Agency <a@b.co>\nSent: 5 January 2027\nTo: Ana\n\nOld`,
  "Outlook on a phone": `Get Outlook for iOS<https://aka.ms/o0ukef>\n${"_".repeat(32)}\nFrom: A\nSent: Tuesday\n\nOld`,
  "Outlook in German": "Von: Agency <a@b.co>\nGesendet: Dienstag, 5. Januar 2027\nAn: Ana\n\nAlt",
  "Outlook in French": "De\u00a0: Agency\nEnvoyé\u00a0: mardi 5 janvier 2027\nObjet : Re\n\nVieux",
  "Outlook in Spanish": "-----Mensaje original-----\nDe: Agency\nEnviado el: martes\n\nViejo",
  "Outlook in Hungarian":
    "Feladó: A <a@b.co>\nElküldve: 2027. január 5. 9:12\nCímzett: Ana\nTárgy: [Ticket #1] Slow\n\nRégi",
  "Outlook on a phone, from HTML":
    "Get Outlook for iOS [https://aka.ms/o0ukef]\n\nFrom: A\nSent: Tuesday\n\nOld",
  "Apple Mail in Japanese": "iPhoneから送信\n\n> 2027/01/05 9:12、A <a@b.co>のメール:\n> 古い",
  "Apple Mail in Chinese": "发自我的iPhone\n\n> 在 2027年1月5日，09:12，A <a@b.co> 写道：\n> 旧",
  "Apple Mail in Polish": "Wysłane z iPhone'a\n\n> W dniu 5.01.2027 A napisał(a):\n> Stare",
  "a quote without marks": "On Tuesday, 5 January 2027, Agency <a@b.co> wrote:\n\nOld",
  "a signature": "-- \nAna\nAcme Ltd",
};

test.each(Object.entries(BELOW_THE_WORDS))("folds away %s", (_name, below) => {
  expect(folded(`It works.\n\nThank you\n\n${below}\n`)).toBe("It works.\n\nThank you");
});

test.each([
  "> Which page?\nThe basket.\n\n> Since when?\nMonday.",
  "From: the basket page\nTo: the payment page\nit takes ten seconds.",
  "On Monday at 9:30 our developer wrote:\nthe cache is full",
  "Sent from our warehouse on Monday",
])("keeps all of %j", (text) => {
  expect(folded(text)).toBe(text);
});

test("keeps an answer below the quote, a new mail's quote and a forward", async () => {
  expect(folded("On 5 Jan 2027, A <a@b.co> wrote:\n> Old\n\nIt works.")).toBe("It works.");
  const text = "Look:\n\nFrom: Bank <x@y.co>\nDate: Monday\n\n> Error 7";
  expect((await read({ subject: "An error", text })).text).toBe(text);
  expect((await read({ subject: "Fwd: Error", inReplyTo: "<x@y>", text })).text).toBe(text);
});

test.each([
  "On 5 Jan 2027, A <a@b.co> wrote:\n> Old",
  "Sent from my iPhone\n\n> On 5 Jan 2027, at 09:12, A <a@b.co> wrote:\n>\n> Old",
])("folds away %j above a company's footer", (quote) => {
  expect(folded(`It works.\n\n${quote}\n\nAcme Ltd, Leeds`)).toBe("It works.\n\nAcme Ltd, Leeds");
});

test("sees a forward and an automatic answer behind a gateway's tag", async () => {
  expect((await read({ subject: "[EXTERNAL] FW: Error" })).isForward).toBe(true);
  expect((await read({ subject: "[EXT] Out of Office AutoReply: Hi" })).origin).toBe("doubtful");
});

test.each(["\r", "\r\r\n", "\n"])("reads a mail whose lines end in %j", async (ending) => {
  const content = Buffer.alloc(200_000, "\r\0");
  const raw = await rawMail({
    from: "a@b.co",
    subject: "Logs",
    text: "One\n\nTwo",
    attachments: [{ filename: "log.bin", content }],
  });
  const message = await read(Buffer.from(raw.toString().replace(/\r?\n/g, ending)));
  expect(message).toMatchObject({ senderAddress: "a@b.co", subject: "Logs", text: "One\n\nTwo" });
  expect(fs.readFileSync(message.files[0]!.path).equals(content)).toBe(true);
});

test("folding takes no longer than reading, whatever the text", () => {
  const started = performance.now();
  for (const unit of ["a on at ", "From: a\n", "> x\ny\n", "wrote a@b\n", " ", "--\n", "@"]) {
    folded(unit.repeat(60_000 / unit.length));
  }
  expect(performance.now() - started).toBeLessThan(3000);
});

test.each([
  ["iso-8859-1", "4772fcdf65", "Grüße"],
  ["windows-1251", "cff0e8e2e5f2", "Привет"],
  ["shift_jis", "93fa967b", "日本"],
  ["iso-2022-jp", "1b2442467c4b5c1b2842", "日本"],
  ["gb2312", "d6d0cec4", "中文"],
])("reads %s in the subject and the text", async (charset, hex, expected) => {
  const bytes = Buffer.from(hex, "hex");
  const headers = `From: a@b.co\nSubject: =?${charset}?B?${bytes.toString("base64")}?=\nContent-Type: text/plain; charset=${charset}\n\n`;
  const message = await read(Buffer.concat([Buffer.from(headers), bytes]));
  expect(message).toMatchObject({ subject: expected, text: expected });
});

test("reads HTML as text, and keeps its images but not those that it quotes", async () => {
  const message = await read({
    inReplyTo: "<x@y>",
    html: `<style>p{color:red}</style><script>alert(1)</script>
      <div>Tom &amp; <b>Jerry</b> <img src="cid:shot"></div><table><tr><td>1</td><td>2</td></tr></table>
      <div class="gmail_quote"><div>On 5 Jan 2027, A &lt;a@b.co&gt; wrote:</div>
      <blockquote><img src="cid:logo">Old</blockquote></div>`,
    attachments: ["shot", "logo"].map((cid) => ({ filename: `${cid}.png`, cid, content: "PNG" })),
  });
  expect(message.text).toBe("Tom & Jerry\n1\n2");
  expect(message.wholeText).toContain("> Old");
  expect(message.files.map(({ name }) => name)).toEqual(["shot.png"]);
});

test("keeps five files within the size, attachments before inline images", async () => {
  const { files, leftOutNames } = await read({
    html: '<img src="cid:i">',
    attachments: [
      { filename: "inline.png", cid: "i", content: "PNG" },
      { filename: "huge.zip", content: Buffer.alloc(MAX_FILE_BYTES + 1) },
      { filename: "empty.txt", content: "" },
      ...["../a", "b", "c", "d", "e"].map((filename) => ({ filename, content: filename })),
    ],
  });
  expect(files.map(({ name }) => name)).toEqual(["a", "b", "c", "d", "e"]);
  expect(fs.readFileSync(files[1]!.path, "utf8")).toBe("b");
  expect(leftOutNames).toEqual(["huge.zip", "inline.png"]);
});

test("stops reading at more text than memory should hold, and keeps its start", async () => {
  const log = Buffer.alloc(MAX_TEXT_BYTES + 1, `${"a".repeat(900)}\n`);
  const message = await read(Buffer.concat([Buffer.from("From: a@b.co\n\nThe log:\n"), log]));
  expect(message).toMatchObject({ senderAddress: "a@b.co", isCutShort: true });
  expect(message.text).toMatch(/^The log:/);
});

test("a message with two senders has none", async () => {
  for (const from of ["From: a@b.co, c@d.co", "From: a@b.co\nFrom: c@d.co"]) {
    expect((await read(Buffer.from(`${from}\n\nHi`))).senderAddress).toBeNull();
  }
});
