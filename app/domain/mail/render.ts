import type { MailContent } from "./content";

interface Letterhead {
  name: string;
  phone: string;
  email: string;
}

interface Button {
  label: string;
  url: string;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

function htmlLines(text: string): string {
  return escapeHtml(text).replaceAll("\n", "<br>");
}

function signature(site: Letterhead): string {
  return `${site.name} · ${site.phone} · ${site.email}`;
}

function renderText(content: MailContent, site: Letterhead, button: Button | null): string {
  const parts = [
    content.heading,
    ...content.paragraphs,
    content.facts?.map(([label, value]) => `${label}: ${value}`).join("\n"),
    content.quote?.replace(/^/gm, "> "),
    button && `${button.label}: ${button.url}`,
    `-- \n${signature(site)}`,
  ];
  return parts.filter(Boolean).join("\n\n");
}

function factRow([label, value]: [string, string]): string {
  const cell = "padding:8px 0;border-top:1px solid #dbd9cc;vertical-align:top";
  return `<tr>
    <td style="${cell};color:#4f5f59;padding-right:16px">${escapeHtml(label)}</td>
    <td style="${cell};text-align:right;font-weight:600">${htmlLines(value)}</td>
  </tr>`;
}

function renderHtml(content: MailContent, site: Letterhead, button: Button | null): string {
  const { heading, paragraphs, facts, quote } = content;
  const parts = [
    `<h1 style="font-size:22px;line-height:1.25;margin:0 0 16px">${escapeHtml(heading)}</h1>`,
    ...paragraphs.map((paragraph) => `<p style="margin:0 0 16px">${htmlLines(paragraph)}</p>`),
    facts &&
      `<table role="presentation" width="100%" style="border-collapse:collapse;margin:0 0 16px">
        ${facts.map(factRow).join("")}
      </table>`,
    quote &&
      `<blockquote style="margin:0 0 16px;padding:12px 16px;background:#f6f5ef;border-radius:8px">${htmlLines(quote)}</blockquote>`,
    button &&
      `<p style="margin:24px 0 0"><a href="${escapeHtml(button.url)}"
        style="display:inline-block;background:#0c2420;color:#ffffff;padding:12px 22px;border-radius:24px;font-weight:600;text-decoration:none"
        >${escapeHtml(button.label)}</a></p>`,
  ];
  return `<!doctype html>
<html lang="en">
  <body style="margin:0;padding:24px 12px;background:#f6f5ef;color:#0c2420;font:16px/1.5 Helvetica,Arial,sans-serif">
    <div style="max-width:560px;margin:0 auto">
      <p style="font-size:18px;font-weight:700;margin:0 0 16px">${escapeHtml(site.name)}</p>
      <div style="background:#ffffff;border-radius:16px;padding:28px">${parts.filter(Boolean).join("\n")}</div>
      <p style="font-size:13px;color:#4f5f59">${escapeHtml(signature(site))}</p>
    </div>
  </body>
</html>`;
}

export function renderMail(
  content: MailContent,
  site: Letterhead,
  button: Button | null,
): { text: string; html: string } {
  return { text: renderText(content, site, button), html: renderHtml(content, site, button) };
}
