import { now } from "~/platform/clock";
import { db, type Lead, type Prisma, transact, type Tx } from "~/platform/db/client.server";
import { SEARCH_INDEXES } from "~/platform/db/search-indexes";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { found } from "../basics/errors";
import { fullName } from "../basics/format";
import { countLimit, type Paged, paginate } from "../basics/paging";
import { recordEvent } from "../events/record.server";
import { shortlist } from "../search/shortlist.server";
import { everyWordIn, holdsWord, searchWords } from "../search/words";
import { settings } from "../settings/store.server";
import { categoryName, everyCategoryId } from "./categories.server";
import { INTRO_CALL_CATEGORY, leadPath, type LeadStatus } from "./lead";
import { replyDueAt } from "./reply-due.server";
import type { LeadUpdate } from "./schemas";
import { campaignLabel } from "./source";

export interface LeadRow extends Pick<Lead, "id" | "email" | "company" | "specificService"> {
  name: string;
  category: string;
  status: LeadStatus;
  receivedAt: string;
  /** Null once somebody has dealt with it. */
  replyDueAt: string | null;
  isOverdue: boolean;
}

export type LeadDetails = LeadRow &
  Pick<Lead, "phone" | "message" | "notes" | "sourcePath"> & { campaign: string | null };

function toRow(lead: Omit<Lead, "message" | "notes">): LeadRow {
  const { id, email, company, specificService, status, createdAt } = lead;
  // The call is the answer to somebody who has booked one.
  const awaitsReply = status === "new" && lead.serviceCategory !== INTRO_CALL_CATEGORY;
  const dueAt = awaitsReply ? replyDueAt(createdAt, settings().site.timeZone) : null;
  return {
    id,
    email,
    company,
    specificService,
    status,
    name: fullName(lead),
    category: categoryName(lead.serviceCategory),
    receivedAt: createdAt.toISOString(),
    replyDueAt: dueAt?.toISOString() ?? null,
    isOverdue: dueAt !== null && dueAt < now(),
  };
}

function categoriesNamed(word: string): string[] {
  return everyCategoryId().filter((id) => holdsWord(categoryName(id), word));
}

async function matching(search: string): Promise<Prisma.LeadWhereInput> {
  // A lead stores its category's id, so the index knows nothing of the name that the list shows.
  const indexedWords = searchWords(search).filter((word) => categoriesNamed(word).length === 0);
  return {
    ...(await shortlist("lead", indexedWords.join(" "))),
    ...everyWordIn<Prisma.LeadWhereInput>(search, (text) => [
      { serviceCategory: { in: categoriesNamed(text.contains) } },
      ...SEARCH_INDEXES.lead.fields.map((field) => ({ [field]: text })),
    ]),
  };
}

/** Newest first. Spam shows only when it is asked for. */
export async function listLeads(
  actor: Principal,
  query: {
    search: string;
    status?: LeadStatus;
    page: number;
  },
): Promise<Paged<LeadRow>> {
  authorize(actor, "leads.handle");
  const where: Prisma.LeadWhereInput = {
    status: query.status ?? { not: "spam" },
    ...(await matching(query.search)),
  };
  const orderBy = [{ createdAt: "desc" as const }, { id: "desc" as const }];
  const total = await db.lead.count({ where, orderBy, take: countLimit(query.page) });
  return paginate(query.page, total, async (window) => {
    const leads = await db.lead.findMany({
      where,
      omit: { message: true, notes: true },
      orderBy,
      ...window,
    });
    return leads.map(toRow);
  });
}

export async function countLeads(actor: Principal): Promise<Partial<Record<LeadStatus, number>>> {
  authorize(actor, "leads.handle");
  const groups = await db.tally.groupBy({
    by: "service",
    where: { figure: "leadPages" },
    _sum: { records: true },
  });
  return Object.fromEntries(groups.map(({ service: status, _sum }) => [status, _sum.records]));
}

export async function readLead(actor: Principal, id: string): Promise<LeadDetails> {
  authorize(actor, "leads.handle");
  const lead = found(await db.lead.findUnique({ where: { id } }), "lead");
  const { phone, message, notes, sourcePath } = lead;
  return { ...toRow(lead), phone, message, notes, sourcePath, campaign: campaignLabel(lead) };
}

// The audit rows below hold nothing about the person, so they can outlive a deleted lead.

export async function updateLead(
  change: { actor: Principal; id: string } & LeadUpdate,
): Promise<void> {
  const { actor, id, status, notes } = change;
  authorize(actor, "leads.handle");
  return transact(async (tx) => {
    const lead = found(await tx.lead.findUnique({ where: { id } }), "lead");
    if (lead.status === status && lead.notes === notes) return;
    await tx.lead.update({ where: { id }, data: { status, notes } });
    if (lead.screenedAt && status !== "spam") {
      await tx.lead.update({ where: { id }, data: { screenedAt: null } });
      await recordEvent(tx, { type: "lead.created", subjectId: id });
    }
    await recordAudit(tx, {
      actor,
      action: "lead.updated",
      summary: lead.status === status ? "Changed a lead's notes" : `Marked a lead as ${status}`,
      subjectId: id,
      before: { status: lead.status },
      after: { status },
    });
  });
}

/** Takes with it the outbox's copy of the message. */
export async function removeLead(tx: Tx, id: string): Promise<void> {
  const { createdAt } = await tx.lead.delete({ where: { id } });
  await tx.mail.deleteMany({
    where: {
      createdAt: { gte: createdAt },
      content: { path: "$.button.path", equals: leadPath(id) },
    },
  });
}

/**
 * Deleting a lead that has gone does nothing.
 * `windUp` first ends what depends on the lead, in the same transaction.
 */
export async function deleteLead(
  { actor, id }: { actor: Principal; id: string },
  windUp?: (tx: Tx) => Promise<void>,
): Promise<void> {
  authorize(actor, "leads.handle");
  return transact(async (tx) => {
    if (!(await tx.lead.count({ where: { id } }))) return;
    await windUp?.(tx);
    await removeLead(tx, id);
    await recordAudit(tx, {
      actor,
      action: "lead.deleted",
      summary: "Deleted a lead",
      subjectId: id,
    });
  });
}
