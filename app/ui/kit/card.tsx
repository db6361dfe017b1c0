import clsx from "clsx";
import type { ReactNode } from "react";

export const CARD_CLASS = "min-w-0 rounded-card border bg-white";

interface CardProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  id?: string;
  className?: string;
  children: ReactNode;
}

export function Card({
  title,
  description,
  actions,
  id,
  className,
  children,
}: CardProps): ReactNode {
  return (
    <section id={id} className={clsx(CARD_CLASS, "p-5 sm:p-6", className)}>
      {title && (
        <div className="mb-5 flex flex-wrap items-start justify-between gap-3">
          <div className="min-w-0 flex-1 basis-48">
            <h2 className="text-xl">{title}</h2>
            {description && <p className="mt-1 text-sm text-muted">{description}</p>}
          </div>
          {actions && <div className="flex flex-wrap gap-2">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** Label and value pairs. A pair without a value is left out. */
export function Facts({ facts }: { facts: [label: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="divide-y text-sm">
      {facts
        .filter(([, value]) => value != null && value !== false && value !== "")
        .map(([label, value]) => (
          <div key={label} className="flex justify-between gap-6 py-2.5 first:pt-0 last:pb-0">
            <dt className="shrink-0 text-muted">{label}</dt>
            <dd className="min-w-0 text-right font-medium whitespace-pre-line">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
