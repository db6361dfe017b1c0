/**
 * Finds what the sender wrote anew. It goes by lines and tests only short ones, so its time grows
 * evenly with the text. What it is unsure of, it keeps.
 */

const LONGEST_MARKER = 300;
/** Gmail wraps a long "On …, … wrote:". */
const ATTRIBUTION_LINES = 3;
const HEADER_BLOCK_LINES = 6;
const SIGNATURE_LINES = 15;

function anyOf(words: string): string {
  return `(?:${words.split(", ").join("|")})`;
}

const WROTE = new RegExp(
  anyOf(
    "wrote, schrieb, geschreven, a écrit, escribió, ha scritto, escreveu, schreef, skrev, kirjoitti, napisał, " +
      "pisze, napsal, írta, yazdı, έγραψε, написал, пишет, 写道, 寫道, のメール, のメッセージ, 작성, كتب",
  ),
  "i",
);
const FROM_HEADER = new RegExp(
  `^\\*?${anyOf("From, Von, De, Da, Van, Från, Fra, Od, Lähettäjä, Kimden, От, 差出人, 发件人, 寄件者, 보낸 사람")}\\s?[:：]`,
  "i",
);
const DATE_HEADER = new RegExp(
  `^\\*?${anyOf(
    "Sent, Date, Gesendet, Datum, Envoyé, Enviado, Enviado el, Enviada, Enviada em, Fecha, Inviato, " +
      "Data, Verzonden, Skickat, Sendt, Dato, Wysłano, Odesláno, Lähetetty, Gönderildi, Отправлено, " +
      "Дата, 送信日時, 发送时间, 日期, 寄件日期, 보낸 날짜",
  )}\\s?[:：]`,
  "i",
);
const ORIGINAL_MESSAGE = new RegExp(
  `^-{2,} ?${anyOf(
    "Original Message, Ursprüngliche Nachricht, Message d['’]origine, Mensaje original, " +
      "Messaggio originale, Mensagem original, Oorspronkelijk bericht, Ursprungligt meddelande, " +
      "Oprindelig meddelelse, Исходное сообщение, 原始邮件",
  )} ?-{2,}$`,
  "i",
);
const SENT_FROM = anyOf(
  "Sent from(?: my)?, Von meinem, Gesendet von, Envoyé de mon, Envoyé depuis mon, Enviado desde mi, " +
    "Enviado do meu, Inviato da, Verstuurd vanaf mijn, Skickat från min, Sendt fra min, " +
    "Envoyé à partir de, Wysłane z, Odesláno z, Отправлено с",
);
const DEVICE = anyOf("iPhone, iPad, Android, Galaxy, Samsung, Outlook, Mail, phone, mobile");
const DEVICE_SIGNATURE = new RegExp(
  `^${anyOf(
    [
      `${SENT_FROM} ${DEVICE}(?:['’]a|u)?(?: \\S+){0,2}`,
      "(?:\\S+ )?Outlook \\S+ (?:iOS|Android)(?: \\S+)?",
      `${DEVICE}から送信`,
      `(?:发自我的|從我的) ?${DEVICE}(?: ?傳送)?`,
    ].join(", "),
  )}$`,
  "i",
);
/** How Outlook's text, and HTML read as text, show where a link leads. */
const LINK_TARGET = / ?[<[]https?:[^\s>\]]*[>\]]/g;
const LABELLED = /^[^>:：][^:：]{0,20}[:：]/;
const TICKET_SUBJECT = /\[Ticket /;
const RULE = /^[-_]{8,}$/;
const ADDRESS = /\S@\S/;
const YEAR_OR_TIME = /\b20\d\d|\d:\d\d/;

const isQuoted = (line = ""): boolean => line.startsWith(">");
const isBlank = (line: string): boolean => line.trim() === "";

function matches(pattern: RegExp, line = ""): boolean {
  return line.length <= LONGEST_MARKER && pattern.test(line.trim());
}

function isAttribution(text: string): boolean {
  if (!matches(/[:：]$/, text) || !YEAR_OR_TIME.test(text)) return false;
  return WROTE.test(text) || ADDRESS.test(text);
}

/** Where the "On …, … wrote:" that ends at `end` begins, or null if there is none. */
function attributionStart(lines: string[], end: number): number | null {
  for (let start = end; start > end - ATTRIBUTION_LINES; start -= 1) {
    const line = lines[start];
    if (line === undefined || isBlank(line) || isQuoted(line)) break;
    if (isAttribution(lines.slice(start, end + 1).join(" "))) return start;
  }
  // Some programs give no date.
  return matches(/[:：]$/, lines[end]) && matches(WROTE, lines[end]) && matches(ADDRESS, lines[end])
    ? end
    : null;
}

function lastWritten(lines: string[]): number {
  return lines.findLastIndex((line) => !isBlank(line));
}

/** The headers of one of a ticket's mails are known by their shape, in any language. */
function areTicketHeaders([sender, ...others]: string[]): boolean {
  const has = (value: RegExp, line?: string): boolean =>
    matches(LABELLED, line) && matches(value, line);
  return (
    has(ADDRESS, sender) &&
    has(YEAR_OR_TIME, others[0]) &&
    others.some((line) => has(TICKET_SUBJECT, line))
  );
}

/** Outlook marks no line as quoted: all that follows the old message's headers is. */
function startsOldMessage(lines: string[], index: number): boolean {
  const line = lines[index];
  if (matches(ORIGINAL_MESSAGE, line)) return true;
  const next = lines.slice(index + 1, index + HEADER_BLOCK_LINES);
  if (areTicketHeaders([line ?? "", ...next])) return true;
  if (matches(FROM_HEADER, line)) return next.some((other) => matches(DATE_HEADER, other));
  const isUnmarked = !isQuoted(line) && !isQuoted(next.find((other) => !isBlank(other)));
  const namesWriter = matches(WROTE, line) && matches(ADDRESS, line);
  return isUnmarked && namesWriter && isAttribution(line ?? "");
}

function withoutOldMessage(lines: string[]): string[] {
  const start = lines.findIndex((_line, index) => startsOldMessage(lines, index));
  if (start === -1) return lines;
  const above = lines.slice(0, start);
  const last = lastWritten(above);
  return matches(RULE, above[last]) ? above.slice(0, last) : above;
}

function withoutSignature(lines: string[]): string[] {
  const last = lastWritten(lines);
  const words = lines[last]?.slice(0, 2 * LONGEST_MARKER).replace(LINK_TARGET, "");
  if (matches(DEVICE_SIGNATURE, words)) return lines.slice(0, last);
  const mark = lines.findLastIndex((line) => line.trimEnd() === "--");
  const isSignature = mark !== -1 && last - mark <= SIGNATURE_LINES;
  return isSignature ? lines.slice(0, mark) : lines;
}

/** A quote between two answers stays, since they would make no sense without it. */
function withoutLastQuote(lines: string[]): string[] {
  if (!isQuoted(lines[lastWritten(lines)])) return lines;
  const end = lines.findLastIndex((line) => !isBlank(line) && !isQuoted(line));
  return lines.slice(0, attributionStart(lines, end) ?? end + 1);
}

/** Below the one quote may stand the answer, a signature without a mark, or a company's footer. */
function withoutOnlyQuote(lines: string[]): string[] {
  const first = lines.findIndex((line) => isQuoted(line));
  const last = lines.findLastIndex((line) => isQuoted(line));
  const isOneQuote = lines.slice(first, last).every((line) => isQuoted(line) || isBlank(line));
  if (first === -1 || !isOneQuote) return lines;
  // Apple Mail quotes its attribution too.
  const isAttributed = isAttribution(lines[first]?.slice(1) ?? "");
  const start = isAttributed ? first : attributionStart(lines, lastWritten(lines.slice(0, first)));
  if (start === null) return lines;
  const above = withoutSignature(lines.slice(0, start));
  const below = lines.slice(last + 1);
  return [above.join("\n").trim(), "", below.join("\n").trim()];
}

export interface Folded {
  text: string;
  /** Whether all that was written stands above a quote. */
  endedInQuote: boolean;
}

/** Only a reply loses its quote: in a new mail, that is what the sender wants to show. */
export function fold(text: string, { isReply }: { isReply: boolean }): Folded {
  const all = text.split("\n");
  if (!isReply) return { text: withoutSignature(all).join("\n").trim(), endedInQuote: false };

  // A signature may stand below the quote or above it.
  const aboveOld = withoutOldMessage(all);
  const unsigned = withoutSignature(aboveOld);
  const aboveQuote = withoutLastQuote(unsigned);
  const hadQuote = aboveQuote.length < unsigned.length;
  const written = hadQuote ? withoutSignature(aboveQuote) : withoutOnlyQuote(aboveQuote);
  return {
    text: written.join("\n").trim(),
    endedInQuote: hadQuote || aboveOld.length < all.length,
  };
}
