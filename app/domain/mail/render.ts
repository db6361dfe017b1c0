import type { PlacedLogo } from "../brand/current.server";
import type { Palette } from "../brand/palette";
import type { MailContent } from "./content";

export interface Letterhead {
  name: string;
  phone: string;
  email: string;
  palette: Palette;
  logo?: PlacedLogo & { src: string; alt: string; showsName: boolean };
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

function factRow([label, value]: [string, string], { line, muted }: Palette): string {
  const cell = `padding:8px 0;border-top:1px solid ${line};vertical-align:top`;
  return `<tr>
    <td style="${cell};color:${muted};padding-right:16px">${escapeHtml(label)}</td>
    <td style="${cell};text-align:right;font-weight:600">${htmlLines(value)}</td>
  </tr>`;
}

function masthead({ name, logo }: Letterhead): string {
  if (!logo) return escapeHtml(name);
  const { src, alt, width, height, plate, showsName } = logo;
  const ground = plate ? `;background:${plate};padding:8px 12px;border-radius:10px` : "";
  const image = `<img src="${src}" alt="${escapeHtml(alt)}" width="${width}" height="${height}" style="vertical-align:middle;margin-right:10px${ground}">`;
  return showsName ? image + escapeHtml(name) : image;
}

function renderHtml(content: MailContent, site: Letterhead, button: Button | null): string {
  const { heading, paragraphs, facts, quote } = content;
  const { ink, muted, paper } = site.palette;
  const parts = [
    `<h1 style="font-size:22px;line-height:1.25;margin:0 0 16px">${escapeHtml(heading)}</h1>`,
    ...paragraphs.map((paragraph) => `<p style="margin:0 0 16px">${htmlLines(paragraph)}</p>`),
    facts &&
      `<table role="presentation" width="100%" style="border-collapse:collapse;margin:0 0 16px">
        ${facts.map((fact) => factRow(fact, site.palette)).join("")}
      </table>`,
    quote &&
      `<blockquote style="margin:0 0 16px;padding:12px 16px;background:${paper};border-radius:8px">${htmlLines(quote)}</blockquote>`,
    button &&
      `<p style="margin:24px 0 0"><a href="${escapeHtml(button.url)}"
        style="display:inline-block;background:${ink};color:#ffffff;padding:12px 22px;border-radius:24px;font-weight:600;text-decoration:none"
        >${escapeHtml(button.label)}</a></p>`,
  ];
  return `<!doctype html>
<html lang="en">
  <body style="margin:0;padding:24px 12px;background:${paper};color:${ink};font:16px/1.5 Helvetica,Arial,sans-serif">
    <div style="max-width:560px;margin:0 auto">
      <p style="font-size:18px;font-weight:700;margin:0 0 16px">${masthead(site)}</p>
      <div style="background:#ffffff;border-radius:16px;padding:28px">${parts.filter(Boolean).join("\n")}</div>
      <p style="font-size:13px;color:${muted}">${escapeHtml(signature(site))}</p>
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
