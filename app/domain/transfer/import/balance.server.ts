import { withAnyService } from "../../catalog/services";
import { activeServices } from "../../catalog/store.server";
import { readExactHours, readHours, type Reading, readMinutes, readValue } from "./amounts";
import { type DateOrder, readDate } from "./dates";
import { filled, type Findings, shortened } from "./findings";
import { plainWord } from "./headings";
import type { Cells } from "./sheet.server";

export interface OpeningBalance {
  service: string;
  minutes: number;
  priceCents: number;
  /** The last day, such as "2027-03-31". Null for never. */
  expiresOn: string | null;
  /** In a Balances export, a lot that holds these hours on the site that it came from. */
  lotId: string | null;
}

/** Tells a client's opening balances apart. */
export function balanceKey(owner: string, { service, expiresOn }: OpeningBalance): string {
  return [owner, service, expiresOn].filter(Boolean).join(":");
}

/** Full-width digits become plain ones. */
function figures(cell: string): string {
  return shortened(cell).replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"));
}

/** Zero for an empty cell, and null for one that cannot be read. */
function amountIn(
  cell: string,
  read: (text: string) => Reading,
  findings: Findings,
): number | null {
  if (!cell) return 0;
  const reading = read(figures(cell));
  if ("problem" in reading) {
    findings.problems.push(reading.problem);
    return null;
  }
  if (reading.note) findings.notes.push(reading.note);
  return reading.amount;
}

function minutesIn(cells: Cells, findings: Findings): number | null {
  const [hours, minutes] = [filled(cells.hours), filled(cells.minutes)];
  if (!hours) return amountIn(minutes, readMinutes, findings);
  if (!minutes) return amountIn(hours, cells.lotId ? readExactHours : readHours, findings);
  findings.problems.push("Both Hours and Minutes are filled in. Give the whole balance in one");
  return null;
}

/** By its name, or else by its id, which still reads as the name that it was first given. */
function serviceIn(cell: string, findings: Findings): string | undefined {
  const services = withAnyService(activeServices());
  const word = plainWord(cell);
  const service =
    services.find(({ name }) => name === cell) ??
    services.find(({ name }) => plainWord(name) === word) ??
    services.find(({ id }) => plainWord(id) === word);
  if (!service) {
    const cause = cell ? `Service "${shortened(cell)}" is not known` : "Hours need a service";
    findings.problems.push(`${cause}. Use one of ${services.map(({ name }) => name).join(", ")}`);
  }
  return service?.id;
}

/** Null for never, and undefined for a cell that cannot be read. */
function expiryIn(
  cell: string,
  order: DateOrder | null,
  findings: Findings,
): string | null | undefined {
  if (!cell || /^never$/i.test(cell)) return null;
  const reading = readDate(figures(cell), order);
  if ("date" in reading) return reading.date;
  findings.problems.push(reading.problem);
  return undefined;
}

export function readBalance(
  cells: Cells,
  dateOrder: DateOrder | null,
  findings: Findings,
): OpeningBalance | null {
  const minutes = minutesIn(cells, findings);
  const priceCents = amountIn(filled(cells.value), readValue, findings);
  const typedService = filled(cells.service);
  if (minutes === 0) {
    if (typedService || priceCents) {
      findings.notes.push("There are no hours, so no balance is opened");
    }
    return null;
  }

  const service = serviceIn(typedService, findings);
  const expiresOn = expiryIn(filled(cells.expiresOn), dateOrder, findings);
  if (!service || minutes === null || priceCents === null || expiresOn === undefined) return null;
  return { service, minutes, priceCents, expiresOn, lotId: cells.lotId || null };
}
