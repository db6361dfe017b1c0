/** Which hours pay for work. The form's preview and the ledger follow the same plan. */

/** A lot as work sees it. Its dates are the business zone's. */
export interface Cover {
  id: string;
  lotId: string;
  /** Whether these are the minutes that a cap expired before the rest of their lot. */
  isCapped: boolean;
  service: string;
  /** The free minutes, and those that have expired. Never reserved ones. */
  minutes: number;
  firstDay: string;
  lastDay: string | null;
  /** A retainer's hours cover no work from before their period. */
  coversEarlierWork: boolean;
  isAvailableToday: boolean;
}

function wasValidOn({ firstDay, lastDay }: Cover, date: string): boolean {
  return firstDay <= date && (lastDay === null || date <= lastDay);
}

function coversLate(cover: Cover, date: string): boolean {
  return cover.isAvailableToday && (cover.coversEarlierWork || cover.firstDay <= date);
}

/** Takes lots in spending order: first those that were valid on the day, then today's. */
export function planCover<Lot extends Cover>(
  lots: Lot[],
  { date, minutes }: { date: string; minutes: number },
): { lot: Lot; minutes: number }[] {
  const valid = lots.filter((lot) => wasValidOn(lot, date));
  const later = lots.filter((lot) => !wasValidOn(lot, date) && coversLate(lot, date));

  let wanted = minutes;
  return [...valid, ...later].flatMap((lot) => {
    const taken = Math.min(wanted, lot.minutes);
    wanted -= taken;
    return taken > 0 ? [{ lot, minutes: taken }] : [];
  });
}
