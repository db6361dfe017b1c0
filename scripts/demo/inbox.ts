import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import type { Mailbox, ReceivedMail } from "../../sandbox/stand-ins/smtp";
import { escapeHtml } from "../../sandbox/stand-ins/stripe/layout";

const STYLES = `
  body { max-width: 48rem; margin: 2rem auto; padding: 0 1rem; background: #f6f5ef; color: #0c2420; font: 1rem/1.5 system-ui, sans-serif; }
  ul { padding: 0; list-style: none; }
  li { padding: 0.6rem 0; border-top: 1px solid #dbd9cc; overflow-wrap: anywhere; }
  a { color: #0d5c47; font-weight: 600; }
  small { display: block; color: #4f5f59; }
`;

function listItem({ subject = "", recipients, attachments }: ReceivedMail, index: number): string {
  const files = attachments.map(
    ({ filename = "attachment" }, part) =>
      ` · <a href="/${index}/${part}">${escapeHtml(filename)}</a>`,
  );
  return `<li><a href="/${index}">${escapeHtml(subject)}</a>
    <small>To ${escapeHtml(recipients.join(", "))}${files.join("")}</small></li>`;
}

function listPage({ received }: Mailbox): string {
  return `<!doctype html><html lang="en">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="refresh" content="5">
    <title>Demo inbox</title><style>${STYLES}</style>
    <h1>Demo inbox</h1>
    <p>Everything that the site has sent over SMTP, newest first. None of it leaves this machine.</p>
    <ul>${received.map(listItem).reverse().join("")}</ul></html>`;
}

function contentAt(mailbox: Mailbox, path: string): { type: string; body: string | Buffer } | null {
  const html = "text/html; charset=utf-8";
  if (path === "/") return { type: html, body: listPage(mailbox) };
  const [, index, part] = path.split("/");
  const mail = mailbox.received[Number(index)];
  if (part === undefined) return mail?.html ? { type: html, body: mail.html } : null;
  const attachment = mail?.attachments[Number(part)];
  return attachment ? { type: attachment.contentType, body: attachment.content } : null;
}

/** A page on loopback that shows what the demo's SMTP server has received. */
export async function startInbox(mailbox: Mailbox): Promise<{ url: string }> {
  const server = http.createServer((request, response) => {
    const content = contentAt(mailbox, request.url ?? "/");
    response.writeHead(content ? 200 : 404, { "Content-Type": content?.type ?? "text/plain" });
    response.end(content?.body ?? "No such mail.");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
