import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { postMail, rawMail, replyTo } from "../../sandbox/samples/mail";
import type { Site } from "../../sandbox/site/site";
import type { Mailbox, ReceivedMail } from "../../sandbox/stand-ins/smtp";
import { escapeHtml } from "../../sandbox/stand-ins/stripe/layout";
import { MAIL_IN_ENV } from "./mail-in";

const STYLES = `
  body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; background: #f6f5ef; color: #0c2420; font: 1rem/1.5 system-ui, sans-serif; }
  ul { padding: 0; list-style: none; }
  li { padding: 0.6rem 0; border-top: 1px solid #dbd9cc; overflow-wrap: anywhere; }
  a { color: #0d5c47; font-weight: 600; }
  small { display: block; color: #4f5f59; }
  textarea { display: block; box-sizing: border-box; width: 100%; margin: 0.5rem 0 1rem; padding: 0.5rem; font: inherit; }
  button { padding: 0.6rem 1.4rem; border: 0; border-radius: 2rem; background: #0c2420; color: #fff; font: inherit; font-weight: 600; }
  pre { color: #4f5f59; font: inherit; white-space: pre-wrap; overflow-wrap: anywhere; }
`;

function page(title: string, body: string): string {
  return `<!doctype html><html lang="en">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${escapeHtml(title)}</title><style>${STYLES}</style>${body}</html>`;
}

/** Answers to other mail go to people, and never reach the site. */
function goesToSite(mail: ReceivedMail): boolean {
  return mail.replyTo?.value[0]?.address === MAIL_IN_ENV.SUPPORT_EMAIL;
}

function listItem(mail: ReceivedMail, index: number): string {
  const { subject = "", recipients, attachments } = mail;
  const reply = goesToSite(mail) ? ` · <a href="/${index}/reply">Reply</a>` : "";
  const files = attachments.map(
    ({ filename = "attachment" }, part) =>
      ` · <a href="/${index}/${part}">${escapeHtml(filename)}</a>`,
  );
  return `<li><a href="/${index}">${escapeHtml(subject)}</a>
    <small>To ${escapeHtml(recipients.join(", "))}${files.join("")}${reply}</small></li>`;
}

function listPage({ received }: Mailbox): string {
  const body = `<meta http-equiv="refresh" content="5">
    <h1>Demo inbox</h1>
    <p>Everything that the site has sent over SMTP, newest first. None of it leaves this machine.</p>
    <ul>${received.map(listItem).reverse().join("")}</ul>`;
  return page("Demo inbox", body);
}

function replyPage({ subject = "", recipients, text: quoted = "" }: ReceivedMail): string {
  const body = `<a href="/">Demo inbox</a><h1>${escapeHtml(subject)}</h1>
    <form method="post">
      <label>Reply as ${escapeHtml(recipients.join(", "))}
        <textarea name="words" rows="6" required autofocus></textarea></label>
      <button>Send</button>
    </form>
    <pre>${escapeHtml(quoted)}</pre>`;
  return page("Reply", body);
}

async function sendReply(site: Site, request: http.IncomingMessage): Promise<void> {
  const mail = site.mailbox.received[Number(request.url?.split("/")[1])];
  if (!mail) throw new Error("No such mail.");
  const words = new URLSearchParams(await text(request)).get("words") ?? "";
  const answer = await postMail(site, await rawMail(replyTo(mail, words)));
  if (!answer.ok) throw new Error(`The site answered ${answer.status}.`);
}

function contentAt(mailbox: Mailbox, path: string): { type: string; body: string | Buffer } | null {
  const html = "text/html; charset=utf-8";
  if (path === "/") return { type: html, body: listPage(mailbox) };
  const [, index, part] = path.split("/");
  const mail = mailbox.received[Number(index)];
  if (part === undefined) return mail?.html ? { type: html, body: mail.html } : null;
  if (part === "reply") return mail ? { type: html, body: replyPage(mail) } : null;
  const attachment = mail?.attachments[Number(part)];
  return attachment ? { type: attachment.contentType, body: attachment.content } : null;
}

/** A page on loopback that shows what the demo's SMTP server has received, and can answer it. */
export async function startInbox(site: Site): Promise<{ url: string }> {
  const server = http.createServer((request, response) => {
    if (request.method === "POST") {
      sendReply(site, request).then(
        () => response.writeHead(303, { Location: "/" }).end(),
        (error) => response.writeHead(502, { "Content-Type": "text/plain" }).end(String(error)),
      );
      return;
    }
    const content = contentAt(site.mailbox, request.url ?? "/");
    response.writeHead(content ? 200 : 404, { "Content-Type": content?.type ?? "text/plain" });
    response.end(content?.body ?? "No such mail.");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
