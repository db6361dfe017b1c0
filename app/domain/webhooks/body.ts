import type { WebhookDelivery, WebhookFormat } from "~/platform/db/client.server";
import type { Payload } from "./webhook";

const ZERO_WIDTH_SPACE = "\u200b";

/** Where Slack, or a chat that takes its format, finds a mention, a domain or a scheme in plain text. */
const AUTOMATIC_LINK = /@|\.(?=\p{L})|:(?=[^\s\d])/gu;

/** One line that reads as it was typed, and can neither mention nor link. */
export function slackText(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .replace(AUTOMATIC_LINK, `$&${ZERO_WIDTH_SPACE}`)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
}

/** The very text that is signed and posted. */
export function bodyOf(
  { payload, summary }: Pick<WebhookDelivery, "payload" | "summary">,
  format: WebhookFormat,
): string {
  if (format === "standard") return JSON.stringify(payload);
  const { url } = (payload as Payload).data;
  return JSON.stringify({ text: `${slackText(summary)} <${url}|Open>`, unfurl_links: false });
}
