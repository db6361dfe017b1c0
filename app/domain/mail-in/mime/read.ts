import { canonicalAddress } from "~/platform/email-address";
import { cleanLine, cleanText, MESSAGE_LIMIT, NAME_LIMIT } from "../../basics/fields";
import { OUTBOX_HEADER } from "../../mail/outbox-header";
import { MAX_FILE_BYTES, MAX_FILES } from "../../submissions/uploads";
import { bounceIn } from "./bounce";
import { fold } from "./fold";
import { answeredIds, failsChecks, hasReplySubject, idsIn, isForward, originOf } from "./headers";
import { htmlAsText, isImageOfQuote } from "./html";
import type { Message } from "./message";
import { edgeOf, type Part, type Parts, splitMessage } from "./parts";

const WHOLE_TEXT_LIMIT = 60_000;
const MAX_NAMES_LEFT_OUT = 20;
const MAX_RECIPIENTS = 50;
const DIGITAL_SIGNATURE = /^application\/(?:x-)?(?:pkcs7|pgp)-signature$/;
const RETURNED_MAIL = /^(?:message\/|text\/rfc822-headers)/;

function shortened(text: string, limit: number): string {
  const kept = text.length > limit ? `${text.slice(0, limit - 1)}…` : text;
  // Encoding it mends a character that was cut in half.
  return Buffer.from(kept).toString();
}

function wholeTextOf({ headers, text, html }: Parts): string {
  const isHtmlOnly = headers.says("content-type", /^text\/html/i) || text.trim() === "";
  const plain = isHtmlOnly && html ? htmlAsText(html) : text;
  const lines = cleanText(plain.slice(0, 2 * WHOLE_TEXT_LIMIT)).split("\n");
  const tidy = lines.map((line) => line.trimEnd()).join("\n");
  return shortened(tidy.replace(/\n{3,}/g, "\n\n"), WHOLE_TEXT_LIMIT);
}

function recipientsOf({ to }: Parts): string[] {
  const named = to.flatMap(({ value }) => value).slice(0, MAX_RECIPIENTS);
  return named.flatMap(({ address = "" }) => canonicalAddress(address.slice(0, 254)) ?? []);
}

/** What was attached comes before the images in the text, which are often only a signature's. */
function withinLimits(
  parts: Part[],
  broken: Part | undefined,
): Pick<Message, "files" | "leftOutNames"> {
  const wanted = parts
    .filter(({ sizeBytes, contentType }) => sizeBytes > 0 && !DIGITAL_SIGNATURE.test(contentType))
    .toSorted((one, other) => Number(Boolean(one.contentId)) - Number(Boolean(other.contentId)));
  const isWhole = (part: Part): boolean => part.sizeBytes <= MAX_FILE_BYTES && part !== broken;
  const files = wanted.filter(isWhole).slice(0, MAX_FILES);
  const leftOut = wanted.filter((part) => !files.includes(part)).slice(0, MAX_NAMES_LEFT_OUT);
  return { files, leftOutNames: leftOut.map(({ name }) => name) };
}

async function reportOf(wholeText: string, files: Part[]): Promise<string> {
  const returned = files.filter(({ contentType }) => RETURNED_MAIL.test(contentType)).slice(0, 3);
  const starts = await Promise.all(returned.map(({ path }) => edgeOf(path, 0)));
  return [wholeText, ...starts].join("\n");
}

/** Reads the message in `file`, and writes its attachments to `folder`. */
export async function readMessage(input: { file: string; folder: string }): Promise<Message> {
  const parts = await splitMessage(input.file, input.folder);
  const { headers, html } = parts;
  const [sender, ...otherSenders] = parts.from?.value ?? [];
  const hasOneSender = otherSenders.length === 0 && headers.count("from") === 1;
  const address = sender?.address?.slice(0, 254) ?? "";
  const subject = shortened(cleanLine(parts.subject), NAME_LIMIT);
  const answered = answeredIds(headers);

  const wholeText = wholeTextOf(parts);
  const { text, endedInQuote } = isForward(subject)
    ? { text: wholeText, endedInQuote: false }
    : fold(wholeText, { isReply: answered.length > 0 || hasReplySubject(subject) });
  const isQuotedImage = ({ contentId }: Part): boolean =>
    endedInQuote && contentId !== undefined && isImageOfQuote(html, contentId);
  const broken = parts.isCutShort ? parts.files.at(-1) : undefined;

  return {
    senderAddress: hasOneSender ? canonicalAddress(address) : null,
    senderName: shortened(cleanLine(sender?.name), NAME_LIMIT),
    toAddresses: recipientsOf(parts),
    subject,
    sentAt: headers.get("date")?.slice(0, NAME_LIMIT) ?? "",
    messageId: idsIn(headers.get("message-id"))[0] ?? null,
    outboxId: idsIn(headers.get(OUTBOX_HEADER.toLowerCase()))[0] ?? null,
    answeredIds: answered,
    origin: originOf(headers, address, subject),
    isForward: isForward(subject),
    failsChecks: failsChecks(headers),
    isCutShort: parts.isCutShort,
    bounce: bounceIn(headers, address, await reportOf(wholeText, parts.files)),
    text: shortened(text, MESSAGE_LIMIT),
    wholeText,
    ...withinLimits(
      parts.files.filter((part) => !isQuotedImage(part)),
      broken,
    ),
  };
}
