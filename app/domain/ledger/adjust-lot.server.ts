import { now } from "~/platform/clock";
import type { Lot, Tx } from "~/platform/db/client.server";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { recordAudit } from "../audit/record.server";
import { DomainError, found } from "../basics/errors";
import { formatMoney } from "../basics/format";
import { transactOnce } from "../submissions/once.server";
import { postEntry } from "./entries.server";
import { freeMinutes, lotStatus, type LotStatus, lotVersion } from "./lot";
import { watchingBalance } from "./low-balance.server";
import { repriceLot } from "./movements.server";

export interface LotChange {
  actor: Principal;
  lotId: string;
}

const OBSTACLES: Partial<Record<LotStatus, string>> = {
  voided: "This hours package has been deleted.",
  frozen: "This hours package is frozen while its payment is disputed.",
  expired: "This hours package has expired. Change its expiry date first.",
};

async function adjustableLot(tx: Tx, lotId: string): Promise<Lot> {
  const lot = found(await tx.lot.findUnique({ where: { id: lotId } }), "hours package");
  const obstacle = OBSTACLES[lotStatus(lot, now())];
  if (obstacle) throw new DomainError(obstacle);
  return lot;
}

export async function addMinutes({
  actor,
  lotId,
  minutes,
}: LotChange & { minutes: number }): Promise<void> {
  authorize(actor, "hours.adjust");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const lot = await adjustableLot(tx, lotId);
    const change = { total: minutes };
    await postEntry(tx, { actor, lot, kind: "adjust", change, reason: "Time added" });
  });
}

/** Counts minutes as used, as far as they are available. Returns how many that was. */
export async function deductMinutes(deduction: LotChange & { minutes: number }): Promise<number> {
  const { actor, lotId, minutes } = deduction;
  authorize(actor, "hours.adjust");
  return transactOnce(actor, async (tx) => {
    const lot = await adjustableLot(tx, lotId);
    const used = Math.min(minutes, freeMinutes(lot));
    if (used === 0) {
      throw new DomainError("Every minute of this hours package is used or reserved.");
    }
    await watchingBalance(tx, lot, () =>
      postEntry(tx, { actor, lot, kind: "adjust", change: { used }, reason: "Time deducted" }),
    );
    await tx.lot.update({ where: { id: lotId }, data: { lastUsedAt: now() } });
    return used;
  });
}

interface LotEdit extends LotChange {
  /** The `lotVersion` that the admin was looking at. */
  version: string;
  totalMinutes: number;
  usedMinutes: number;
  priceCents: number;
  reason: string | null;
}

function assertEditFits(lot: Lot, { version, totalMinutes, usedMinutes }: LotEdit): void {
  if (version !== lotVersion(lot)) {
    throw new DomainError(
      `This hours package changed while you were editing. It now has ${lot.usedMinutes} of ${lot.totalMinutes} minutes used, at ${formatMoney(lot.priceCents)}.`,
    );
  }
  const committed = usedMinutes + lot.reservedMinutes;
  if (totalMinutes < committed) {
    throw new DomainError(
      `Total minutes must be at least ${committed}: ${usedMinutes} used and ${lot.reservedMinutes} reserved for sessions.`,
      { field: "totalMinutes" },
    );
  }
}

/** Sets a lot's figures by posting the difference. Its price is a label, and moves no money. */
export async function editLot(edit: LotEdit): Promise<void> {
  const { actor, lotId, priceCents } = edit;
  authorize(actor, "hours.adjust");
  return transactOnce(actor, async (tx): Promise<undefined> => {
    const lot = await adjustableLot(tx, lotId);
    assertEditFits(lot, edit);

    const total = edit.totalMinutes - lot.totalMinutes;
    const used = edit.usedMinutes - lot.usedMinutes;
    if (total !== 0 || used !== 0) {
      const reason = edit.reason ?? "Hours corrected";
      await watchingBalance(tx, lot, () =>
        postEntry(tx, { actor, lot, kind: "adjust", change: { total, used }, reason }),
      );
    }
    if (priceCents !== lot.priceCents) {
      await repriceLot(tx, lot, priceCents, "granted");
      await recordAudit(tx, {
        actor,
        action: "lot.repriced",
        summary: `Changed the price of ${lot.label} to ${formatMoney(priceCents)}`,
        clientId: lot.clientId,
        subjectId: lotId,
        before: { priceCents: lot.priceCents },
        after: { priceCents },
      });
    }
  });
}
