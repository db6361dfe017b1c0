import { clsx } from "clsx";
import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { AmountRow } from "~/domain/documents/amounts";

/** The figures under an invoice's lines. The last is what it comes to. */
export function Amounts({ rows, currency }: { rows: AmountRow[]; currency?: string }): ReactNode {
  return (
    <dl className="grid gap-2 tabular-nums sm:ml-auto sm:w-80">
      {rows.map(([label, cents], index) => {
        const isLast = index === rows.length - 1;
        return (
          <div
            key={index}
            className={clsx(
              "flex items-baseline justify-between gap-6 px-4",
              isLast
                ? "mt-1 rounded-control bg-ink py-3 text-lg font-semibold text-white"
                : "text-sm",
              label === "Total" && "font-semibold",
            )}
          >
            <dt className="min-w-0">{label}</dt>
            <dd className={clsx("whitespace-nowrap", isLast && "text-lime")}>
              {formatMoney(cents, currency)}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}
