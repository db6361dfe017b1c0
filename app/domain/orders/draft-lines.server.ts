import type { OrderLine, TaxRate, Tx } from "~/platform/db/client.server";
import { DomainError } from "../basics/errors";
import { formatHours } from "../basics/format";
import { sum } from "../basics/numbers";
import { type Rate, rateNamed } from "../tax/compute";
import { activeRates, clientTax } from "../tax/rates.server";
import {
  figureLine,
  figureRetainerFee,
  lineError,
  type LineFigures,
  type LineInput,
  MAX_LINES,
  type Totals,
  totalsOf,
} from "./lines";

interface Draft {
  id: string;
  clientId: string;
}

type SavedLine = OrderLine & { work: { minutes: number }[] };

/** Work that is on no invoice any more waits for another. */
export async function freeWork(
  tx: Tx,
  lineIds: string[],
  fate: "unbilled" | "not_charged" = "unbilled",
): Promise<void> {
  await tx.uncoveredWork.updateMany({
    where: { lineId: { in: lineIds } },
    data: { fate, lineId: null },
  });
}

/** Refuses if any of it is no longer unbilled, so two invoices never hold the same work. */
async function holdWork(tx: Tx, { clientId }: Draft, lineId: string, ids: string[]): Promise<void> {
  const { count } = await tx.uncoveredWork.updateMany({
    where: { id: { in: ids }, fate: "unbilled", session: { clientId } },
    data: { fate: "invoiced", lineId },
  });
  if (count !== ids.length)
    throw new DomainError("Some of this work has been invoiced or changed meanwhile.");
}

async function figure(
  tx: Tx,
  line: LineInput,
  index: number,
  saved?: SavedLine,
): Promise<LineFigures> {
  const retainerMinutes = saved?.isRetainerFee ? saved.minutes : line.retainerMinutes;
  if (retainerMinutes) return figureRetainerFee(line, index, retainerMinutes);

  const added = line.workIds
    ? await tx.uncoveredWork.findMany({ where: { id: { in: line.workIds } } })
    : [];
  const minutes = sum([...(saved?.work ?? []), ...added].map((work) => work.minutes));
  if (minutes === 0) return figureLine({ ...line, kind: line.kind ?? saved?.kind }, index);

  const held = figureLine({ ...line, kind: "work", minutes }, index);
  if ((line.minutes ?? minutes) !== minutes || (line.quantity ?? held.quantity) !== held.quantity) {
    throw lineError(
      index,
      "quantity",
      `it holds ${formatHours(minutes)} of logged work. Change its price, or remove it.`,
    );
  }
  return held;
}

/** The table is asked, since it also has the row for hours of any service. */
async function serviceOf(
  tx: Tx,
  service: string | null,
  index: number,
  { kind }: LineFigures,
): Promise<string | null> {
  const isKnown = service
    ? (await tx.service.count({ where: { id: service } })) > 0
    : kind !== "hours";
  if (!isKnown) throw lineError(index, "service", "choose one of the listed services.");
  return service;
}

function chosenRate(
  { tax }: LineInput,
  index: number,
  rates: TaxRate[],
  usual: Rate | null,
): Rate | null {
  if (tax === undefined) return usual;
  const rate = tax ? rateNamed(rates, tax) : null;
  if (rate === undefined)
    throw lineError(index, "tax", "that tax rate is not in use. Choose one of the listed rates.");
  return rate;
}

/** Makes these the draft's lines, and returns what they come to. */
export async function replaceLines(tx: Tx, draft: Draft, inputs: LineInput[]): Promise<Totals> {
  if (inputs.length === 0) {
    throw new DomainError("An invoice needs at least one line.", { field: "lines[0].description" });
  }
  if (inputs.length > MAX_LINES)
    throw new DomainError(`An invoice can have at most ${MAX_LINES} lines.`);
  const orderId = draft.id;
  const include = { work: { select: { minutes: true } } };
  const earlier = await tx.orderLine.findMany({ where: { orderId }, include });
  const unclaimed = new Map(earlier.map((line) => [line.id, line]));
  const { treatment, rate: usual } = await clientTax(tx, draft.clientId);
  const rates = await activeRates(tx);

  // Positions are unique, so the earlier lines make way.
  await tx.orderLine.updateMany({
    where: { orderId },
    data: { position: { increment: MAX_LINES } },
  });
  const lines = [];
  for (const [position, input] of inputs.entries()) {
    const saved = unclaimed.get(input.id ?? "");
    const description = input.description.trim();
    if (!description) throw lineError(position, "description", "a description is required.");
    const figures = await figure(tx, input, position, saved);
    const isRetainerFee = saved?.isRetainerFee ?? input.retainerMinutes !== undefined;
    const named =
      input.service === undefined || saved?.isRetainerFee ? saved?.service : input.service;
    const service = await serviceOf(tx, named || null, position, figures);
    const rate = chosenRate(input, position, rates, usual);
    const taxRate = treatment === "taxed" ? rate : null;
    const data = {
      ...figures,
      position,
      description,
      service,
      isRetainerFee,
      isDeduction: figures.kind === "discount" && (saved ?? input).isDeduction === true,
      taxRateId: taxRate?.id ?? null,
    };
    const { id } = saved
      ? await tx.orderLine.update({ where: { id: saved.id }, data })
      : await tx.orderLine.create({ data: { ...data, orderId } });
    if (input.workIds) await holdWork(tx, draft, id, input.workIds);
    unclaimed.delete(id);
    lines.push({ ...figures, taxRate });
  }
  if ([...unclaimed.values()].some(({ isRetainerFee }) => isRetainerFee)) {
    throw new DomainError(
      "The retainer's fee cannot be removed, since its hours are open. Lower its price, or delete the whole draft.",
    );
  }
  const dropped = [...unclaimed.keys()];
  await freeWork(tx, dropped);
  await tx.orderLine.deleteMany({ where: { id: { in: dropped } } });
  return totalsOf(lines, treatment);
}
