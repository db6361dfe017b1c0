import type { FetchMessageObject, ImapFlow, MailboxObject } from "imapflow";
import { DAY_MS, isPostdated, isWithinLast, MINUTE_MS, now } from "~/platform/clock";
import { db, type HoldReason, transact } from "~/platform/db/client.server";
import { type Env, env } from "~/platform/env.server";
import { explainImapFailure, isRefusedSignIn, withMailbox } from "~/platform/imap.server";
import { log } from "~/platform/log.server";
import { hashToken } from "~/platform/secrets.server";
import { type Facts, noteFact, readFact } from "../settings/facts.server";
import { MAX_MAIL_BYTES } from "./incoming";
import { storeMail } from "./store.server";

type Place = Facts["mailbox"];

const MAILS_A_POLL = 50;
/** Enough of an oversized message for its headers and its text. */
const OPENING_BYTES = 256 * 1024;
/** Providers lock an account whose password keeps failing. */
const PAUSE_AFTER_REFUSAL_MS = 5 * MINUTE_MS;

const failures = new WeakMap<Env, { reason: string; at: Date; wasRefused: boolean }>();

function accountOf({ username, host, pathname }: URL): string {
  return hashToken(`${username}@${host}${pathname}`);
}

async function savedPlace(url: URL): Promise<Place | null> {
  const place = await readFact(db, "mailbox");
  return place?.account === accountOf(url) ? place : null;
}

function savePlace(place: Place): Promise<void> {
  return transact((tx) => noteFact(tx, "mailbox", place));
}

async function highestUid(client: ImapFlow, mailbox: MailboxObject): Promise<number> {
  if (mailbox.uidNext) return mailbox.uidNext - 1;
  // A few servers do not say which comes next.
  const last = mailbox.exists > 0 && (await client.fetchOne("*", { uid: true }));
  return last ? last.uid : 0;
}

/** A mailbox that is new to the site starts at its end. One that was numbered anew is gone over. */
function placeToStart(url: URL, saved: Place | null, uidValidity: string, topUid: number): Place {
  if (saved?.uidValidity === uidValidity) return saved;
  if (!saved) {
    const times = { firstPolledAt: now().toISOString(), polledAt: now().toISOString() };
    return { account: accountOf(url), uidValidity, lastUid: topUid, rescan: null, ...times };
  }
  const overlapStart = Math.min(Date.parse(saved.polledAt), now().getTime()) - DAY_MS;
  const since = new Date(Math.max(Date.parse(saved.firstPolledAt), overlapStart)).toISOString();
  return { ...saved, uidValidity, lastUid: 0, rescan: { untilUid: topUid, since } };
}

function timeOf(date: Date | string | undefined): number {
  return new Date(date ?? now()).getTime();
}

/** Moving a mailbox can give all its mail today as the day of arrival, so its own date counts too. */
function isOld(entry: FetchMessageObject, { rescan }: Place): boolean {
  if (!rescan || entry.uid > rescan.untilUid) return false;
  const since = Date.parse(rescan.since);
  return timeOf(entry.internalDate) < since || timeOf(entry.envelope?.date) < since - DAY_MS;
}

async function reasonToHold(entry: FetchMessageObject): Promise<HoldReason | undefined> {
  if ((entry.size ?? 0) > MAX_MAIL_BYTES) return "tooLarge";
  const restore = await readFact(db, "lastRestore");
  const restoredAt = restore && new Date(restore.restoredAt);
  if (!restoredAt || isPostdated(restoredAt)) return undefined;
  return timeOf(entry.internalDate) < restoredAt.getTime() ? "restored" : undefined;
}

/** A lost connection can look like the end of a message, or of the list. */
function requireConnection(client: ImapFlow): void {
  if (!client.usable) throw new Error("The connection was lost.");
}

async function fetchMail(client: ImapFlow, entry: FetchMessageObject): Promise<void> {
  if (entry.size === 0) return;
  const holdReason = await reasonToHold(entry);
  const maxBytes = holdReason === "tooLarge" ? OPENING_BYTES : MAX_MAIL_BYTES;
  const { content } = await client.download(String(entry.uid), undefined, { uid: true, maxBytes });
  if (content) await storeMail({ content, holdReason, inspect: () => requireConnection(client) });
  // Otherwise somebody has deleted it meanwhile.
  else requireConnection(client);
}

async function readNewMail(url: URL, client: ImapFlow, mailbox: MailboxObject): Promise<void> {
  const topUid = await highestUid(client, mailbox);
  let place = placeToStart(url, await savedPlace(url), String(mailbox.uidValidity), topUid);

  const query = { size: true, internalDate: true, envelope: place.rescan !== null };
  const hasNews = mailbox.exists > 0 && topUid > place.lastUid;
  const range = `${place.lastUid + 1}:${topUid}`;
  const wanted: FetchMessageObject[] = [];
  for await (const entry of hasNews ? client.fetch(range, query, { uid: true }) : []) {
    if (!isOld(entry, place)) wanted.push(entry);
  }

  for (const entry of wanted.toSorted((one, other) => one.uid - other.uid).slice(0, MAILS_A_POLL)) {
    // Stored before the place moves on. A crash between the two gives a copy, which is dropped.
    await fetchMail(client, entry);
    place = { ...place, lastUid: entry.uid };
    await savePlace(place);
  }
  if (wanted.length > MAILS_A_POLL) return;
  requireConnection(client);
  await savePlace({ ...place, lastUid: topUid, rescan: null, polledAt: now().toISOString() });
}

/** Copies new mail from the mailbox of `IMAP_URL`. A failure shows in the health check. */
export async function pollMailbox(): Promise<void> {
  const { IMAP_URL } = env();
  const last = failures.get(env());
  if (!IMAP_URL || (last?.wasRefused && isWithinLast(PAUSE_AFTER_REFUSAL_MS, last.at))) return;
  const url = new URL(IMAP_URL);
  try {
    await withMailbox(url, (client, mailbox) => readNewMail(url, client, mailbox));
    failures.delete(env());
  } catch (error) {
    const reason = explainImapFailure(error);
    if (reason !== last?.reason) log.warn({ reason }, "could not read the mailbox");
    failures.set(env(), { reason, at: now(), wasRefused: isRefusedSignIn(error) });
  }
}

/** Null without `IMAP_URL`. */
export async function pollStatus(): Promise<{ polledAt?: string; failure?: string } | null> {
  const { IMAP_URL } = env();
  if (!IMAP_URL) return null;
  const place = await savedPlace(new URL(IMAP_URL));
  return { polledAt: place?.polledAt, failure: failures.get(env())?.reason };
}
