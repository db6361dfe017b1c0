import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { CARD_CLASS } from "./card";

interface StatTileProps {
  label: string;
  value: ReactNode;
  note?: ReactNode;
  icon?: LucideIcon;
}

export function StatTile({ label, value, note, icon: Icon }: StatTileProps): ReactNode {
  return (
    <div className={clsx(CARD_CLASS, "p-4 sm:p-5")}>
      <dt className="flex items-start justify-between gap-2 text-sm font-medium text-muted">
        {label}
        {Icon && <Icon className="mt-0.5 size-4 shrink-0 text-brand max-sm:hidden" />}
      </dt>
      <dd className="mt-2 font-display text-xl font-semibold tracking-tight tabular-nums sm:text-3xl">
        {value}
      </dd>
      {note && <dd className="mt-1 text-xs text-muted">{note}</dd>}
    </div>
  );
}

export function StatGrid({
  columns = 4,
  children,
}: {
  columns?: 3 | 4;
  children: ReactNode;
}): ReactNode {
  return (
    <dl
      className={clsx(
        "grid grid-cols-2 gap-3 sm:gap-4",
        columns === 4 ? "xl:grid-cols-4" : "max-md:*:last:odd:col-span-2 md:grid-cols-3",
      )}
    >
      {children}
    </dl>
  );
}
