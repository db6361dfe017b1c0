import { formatHours } from "../basics/format";

/** What cancelling does with a minute that the session holds. */
export type Fate = "returned" | "held" | "expired" | "refunded" | "removed";

/** Minutes by fate. Null for a pay-afterwards session, which holds none. */
export type CancelOutcome = Partial<Record<Fate, number>> | null;

export function losesMinutes(outcome: CancelOutcome): boolean {
  return Boolean(outcome?.expired || outcome?.refunded || outcome?.removed);
}

/** The same words for every page and mail that tells of a cancellation. */
export function describeOutcome(outcome: CancelOutcome, reader: "client" | "admin"): string {
  if (!outcome) return reader === "client" ? "You will not be charged." : "Nothing is billed.";
  const balance = reader === "client" ? "your balance" : "the client's balance";
  const endings: [Fate, string][] = [
    ["returned", `goes back to ${balance}`],
    ["held", `goes back to ${balance}, on hold while its payment is disputed`],
    ["expired", "is lost, because it comes from hours that have expired"],
    ["refunded", `was refunded, and does not go back to ${balance}`],
    ["removed", "is lost, because it comes from hours that were removed"],
  ];
  const parts = endings.filter(([fate]) => outcome[fate]);
  if (parts.every(([fate]) => fate === "returned")) return `Its minutes go back to ${balance}.`;
  return parts
    .map(([fate, ending]) => {
      const share = parts.length === 1 ? "Its" : `${formatHours(outcome[fate] ?? 0)} of its`;
      return `${share} time ${ending}.`;
    })
    .join(" ");
}
