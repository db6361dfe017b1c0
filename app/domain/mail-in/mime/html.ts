import { compile } from "html-to-text";

export const MAX_HTML_LENGTH = 1_000_000;

/** Where Gmail, Apple Mail, Thunderbird and Outlook begin the message that is answered. */
const QUOTE_START =
  /class="[^"]{0,40}gmail_quote|type="cite"|id="(?:divRplyFwdMsg|appendonsend)"|border-top:solid #(?:E1E1E1|B5C4DF)/i;
const ONE_LINE = { leadingLineBreaks: 1, trailingLineBreaks: 1 };

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 200 },
  selectors: [
    { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
    { selector: "img", format: "skip" },
    { selector: "title", format: "skip" },
    ...["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({
      selector,
      options: { uppercase: false },
    })),
    ...["td", "th", "p.MsoNormal"].map((selector) => ({
      selector,
      format: "block",
      options: ONE_LINE,
    })),
  ],
});

export function htmlAsText(html: string): string {
  // An image that is written into the page would use up the length before the text does.
  return convert(html.replace(/"data:[^"]*"/g, '""').slice(0, MAX_HTML_LENGTH));
}

/** A reply brings back the images of the mail that it quotes, such as the site's own logo. */
export function isImageOfQuote(html: string, contentId: string): boolean {
  const quoteStart = html.search(QUOTE_START);
  return quoteStart !== -1 && html.indexOf(`cid:${contentId}`) > quoteStart;
}
