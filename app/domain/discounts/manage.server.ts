/** The owner's changes to codes. An order keeps the code's name and what it took off. */
import { isDeepStrictEqual } from "node:util";
import { now } from "~/platform/clock";
import { db, type DiscountCode, Prisma, transact, type Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { businessDate } from "../settings/books.server";
import { transactOnce } from "../submissions/once.server";
import { type CodeTerms, codeTerms } from "./code";

/** The shop's pages read them all, to know whether to ask for one. */
const MOST_CODES = 500;

/** Finds an archived one too. */
export async function readCode(
  actor: Principal,
  id: string,
  reader: Tx = db,
): Promise<DiscountCode> {
  authorize(actor, "site.manage");
  return found(await reader.discountCode.findUnique({ where: { id } }), "discount code");
}

async function assertNameFree(tx: Tx, code: string): Promise<void> {
  const other = await tx.discountCode.findUnique({ where: { code } });
  if (!other) return;
  const message = other.archivedAt
    ? `${code} is an archived code. Restore it, or choose another.`
    : `${code} is a code already.`;
  throw new DomainError(message, { field: "name" });
}

async function assertRoomForOne(tx: Tx): Promise<void> {
  if ((await tx.discountCode.count({ where: { archivedAt: null } })) < MOST_CODES) return;
  throw new DomainError(`You can have at most ${MOST_CODES} codes. Archive one first.`);
}

function columnsOf(terms: CodeTerms): Prisma.DiscountCodeCreateManyInput {
  return { ...terms, services: terms.services ?? Prisma.DbNull };
}

/** Returns its id. */
export async function addCode(actor: Principal, after: CodeTerms): Promise<string> {
  authorize(actor, "site.manage");
  if (after.endsOn && after.endsOn < businessDate()) {
    throw new DomainError("That day has passed, so nobody could use the code.", {
      field: "endsOn",
    });
  }
  return transactOnce(actor, async (tx) => {
    await assertNameFree(tx, after.code);
    await assertRoomForOne(tx);
    const { id } = await tx.discountCode.create({ data: columnsOf(after) });
    const summary = `Added the discount code ${after.code}`;
    await recordAudit(tx, { actor, action: "discount_code.added", summary, subjectId: id, after });
    return id;
  });
}

export function editCode(actor: Principal, id: string, after: CodeTerms): Promise<void> {
  return transact(async (tx) => {
    const before = codeTerms(await readCode(actor, id, tx));
    if (isDeepStrictEqual(before, after)) return;
    if (after.code !== before.code) await assertNameFree(tx, after.code);
    await tx.discountCode.update({ where: { id }, data: columnsOf(after) });
    await recordAudit(tx, {
      actor,
      action: "discount_code.changed",
      summary: `Changed the discount code ${after.code}`,
      subjectId: id,
      before,
      after,
    });
  });
}

export function setCodeArchived(actor: Principal, id: string, isArchived: boolean): Promise<void> {
  return transact(async (tx) => {
    const { code, archivedAt } = await readCode(actor, id, tx);
    if (isArchived === (archivedAt !== null)) return;
    if (!isArchived) await assertRoomForOne(tx);
    await tx.discountCode.update({
      where: { id },
      data: { archivedAt: isArchived ? now() : null },
    });
    await recordAudit(tx, {
      actor,
      action: isArchived ? "discount_code.archived" : "discount_code.restored",
      summary: `${isArchived ? "Archived" : "Restored"} the discount code ${code}`,
      subjectId: id,
    });
  });
}
