/** A quote in the invoice editor. */
import { now } from "~/platform/clock";
import { db, type Quote, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { clientPath } from "../accounts/client-label";
import { resolveClient } from "../accounts/client-reference.server";
import { findOpenClient } from "../accounts/clients.server";
import { addDays } from "../basics/days";
import { DomainError } from "../basics/errors";
import { formatDate } from "../basics/format";
import type { Rates } from "../catalog/products";
import { type Editor, editorFor, hourlyRates, versionOf } from "../invoice-editor/editor.server";
import { asPosted, StaleDraft } from "../invoice-editor/save.server";
import { inputOf, writeDraft } from "../orders/drafts.server";
import { quoteNumber, stillCharges } from "../orders/quoted.server";
import { businessDate } from "../settings/books.server";
import { isGlobalTestMode } from "../settings/store.server";
import { transactOnce } from "../submissions/once.server";
import { auditQuote } from "./audit.server";
import { assertNotSpam, attachLead, matchOf, readLeadRow } from "./convert-lead.server";
import { clientIdOf, findQuote, readQuote, type WholeQuote } from "./find.server";
import { LEADS_CLIENT } from "./quote";
import { leadAsRecipient, type Recipient, recipientOf } from "./recipient.server";
import type { QuoteForm } from "./schemas.server";

const USUAL_DAYS = 30;

/** Which quote is being written: a saved draft, the next version of one, or a first one. */
export interface QuoteTarget {
  id?: string;
  revises?: string | null;
  lead?: string | null;
  /** A client's id, or the address of one of its people. */
  client?: string | null;
}

interface Subject {
  /** The draft, or the version before a new one. */
  source: WholeQuote | null;
  /** Null for a lead that is no client yet. */
  clientId: string | null;
  leadId: string | null;
}

export function assertDraft({ sentAt }: Quote): void {
  if (!sentAt) return;
  throw new DomainError("This quote has been sent, so it cannot be changed. Write a new version.");
}

/** Why no new version can take a quote's place, or null if one can. */
export function obstacleToRevision(quote: WholeQuote): string | null {
  const name = `Quote ${quoteNumber(quote)}`;
  if (!quote.sentAt) return "That quote is still a draft, so change it instead.";
  if (quote.replacedById) return `${name} has been replaced by a newer version already.`;
  if (!quote.bills.some(stillCharges)) return null;
  return `${name} has been invoiced, so it cannot be replaced. Write another quote for the change.`;
}

export function assertRevisable(quote: WholeQuote): void {
  const obstacle = obstacleToRevision(quote);
  if (obstacle) throw new DomainError(obstacle);
}

/** A lead with a client's confirmed address is quoted as that client, at its rates and tax. */
async function subjectOfLead(reader: Tx, actor: Principal, leadId: string): Promise<Subject> {
  authorize(actor, "leads.handle");
  const lead = await readLeadRow(reader, leadId);
  assertNotSpam(lead);
  const match = lead.clientId ? null : await matchOf(reader, lead);
  const known = match && !match.isFormer && match.person.emailVerifiedAt ? match.person : null;
  return { source: null, leadId, clientId: lead.clientId ?? known?.clientId ?? null };
}

async function subjectOf(reader: Tx, actor: Principal, target: QuoteTarget): Promise<Subject> {
  authorize(actor, "payments.manage");
  const sourceId = target.id ?? target.revises;
  if (sourceId) {
    const source = await findQuote(reader, actor, sourceId);
    if (target.id) assertDraft(source);
    else assertRevisable(source);
    return { source, clientId: clientIdOf(source), leadId: source.leadId };
  }
  if (target.lead) return subjectOfLead(reader, actor, target.lead);
  const { clientId } = await resolveClient(reader, { client: target.client });
  return { source: null, clientId, leadId: null };
}

/** Differs whenever anything that the editor can change does. */
export function quoteVersionOf({ order, expiresOn, depositPercent }: WholeQuote): string {
  return [versionOf(order), expiresOn, depositPercent].join(" ");
}

export interface QuoteEditor {
  editor: Editor;
  recipient: Recipient;
  /** The version that it is to replace. */
  revises: { id: string; number: string | null } | null;
}

async function recipientFor({ source, leadId }: Subject, { client }: Editor): Promise<Recipient> {
  if (source) return recipientOf(source);
  if (client) return { ...client, path: clientPath(client.id), isLead: false };
  return leadAsRecipient(await readLeadRow(db, leadId ?? ""));
}

export async function openQuoteEditor(actor: Principal, target: QuoteTarget): Promise<QuoteEditor> {
  const subject = await subjectOf(db, actor, target);
  const { source, clientId } = subject;
  const draft = target.id ? source : null;
  const editor = await editorFor({
    draft: draft?.order ?? null,
    input: source && inputOf(source.order),
    clientId,
  });
  const earlier = draft ? draft.revisesId && (await readQuote(db, draft.revisesId)) : source;
  const saved = {
    ...editor.saved,
    expiresOn: draft?.expiresOn ?? addDays(editor.today, USUAL_DAYS),
    depositPercent: String(source?.depositPercent ?? ""),
    version: draft ? quoteVersionOf(draft) : "",
  };
  return {
    editor: { ...editor, saved, isTest: source?.order.isTest ?? editor.isTest },
    recipient: await recipientFor(subject, editor),
    revises: earlier ? { id: earlier.orderId, number: quoteNumber(earlier) } : null,
  };
}

/** The rates of a form's recipient. If there is no such recipient, saving the form says so. */
export async function ratesForQuote(actor: Principal, target: QuoteTarget): Promise<Rates> {
  authorize(actor, "payments.manage");
  const subject = await subjectOf(db, actor, target).catch((error: unknown) => {
    if (error instanceof DomainError) return null;
    throw error;
  });
  return hourlyRates(db, subject?.clientId ?? null);
}

async function leadsClient(tx: Tx): Promise<string> {
  const id = LEADS_CLIENT;
  const create = { id, createdAt: now(), closedAt: now() };
  await tx.client.upsert({ where: { id }, create, update: {} });
  return id;
}

async function startQuote(tx: Tx, { source, clientId, leadId }: Subject): Promise<string> {
  if (source && (await tx.quote.count({ where: { revisesId: source.orderId } }))) {
    throw new DomainError(
      `A new version of quote ${quoteNumber(source)} has been begun already. Find it under Quotes.`,
    );
  }
  if (clientId) await findOpenClient(tx, clientId);
  if (clientId && leadId) await attachLead(tx, leadId, clientId);
  const quote = {
    leadId,
    expiresOn: addDays(businessDate(), USUAL_DAYS),
    revisesId: source?.orderId,
    version: (source?.version ?? 0) + 1,
  };
  const { id } = await tx.order.create({
    data: {
      clientId: clientId ?? (await leadsClient(tx)),
      isTest: source?.order.isTest ?? isGlobalTestMode(),
      origin: "written",
      status: "draft",
      method: "invoice",
      priceCents: 0,
      createdAt: now(),
      quote: { create: quote },
    },
  });
  return id;
}

interface Saving {
  actor: Principal;
  target: QuoteTarget;
  /** What it leaves out stays as the draft has it. */
  form: Omit<QuoteForm, "client">;
  /** What the editor was opened with. A post that does not say replaces whatever is there. */
  version?: string;
}

/** Returns the draft's id. */
export async function saveQuote({ actor, target, form, version }: Saving): Promise<string> {
  const { lines, poNumber, note, expiresOn, depositPercent } = form;
  const today = businessDate();
  if (expiresOn && expiresOn < today) {
    const message = `A quote must be valid until today, ${formatDate(today)}, or later.`;
    throw new DomainError(message, { field: "expiresOn" });
  }
  return transactOnce(actor, async (tx) => {
    const subject = await subjectOf(tx, actor, target);
    const draft = target.id ? subject.source : null;
    if (draft && version !== undefined && version !== quoteVersionOf(draft)) {
      throw new StaleDraft("This draft has changed since it was opened.");
    }
    const id = draft?.orderId ?? (await startQuote(tx, subject));
    const clientId = subject.clientId ?? LEADS_CLIENT;
    const { priceCents } = await writeDraft(tx, id, { clientId, lines, poNumber, note });
    await tx.quote.update({ where: { orderId: id }, data: { expiresOn, depositPercent } });
    const quote = await readQuote(tx, id);
    if (quote.depositPercent && priceCents === 0) {
      const message = "A quote for nothing can have no deposit.";
      throw new DomainError(message, { field: "depositPercent" });
    }
    const verb = draft ? "Changed" : "Wrote";
    await auditQuote(tx, actor, quote, { action: "quote.drafted", verb });
    return id;
  }).catch((error: unknown) => {
    throw asPosted(error, lines);
  });
}
