import { Link } from "@remix-run/react";
import { clsx } from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Shop } from "~/web/pages/shop.server";
import { consultPath } from "./consult-path";

/** The steps before the current one are links. */
export function Breadcrumb({ steps, current }: Shop): ReactNode {
  return (
    <nav aria-label="Breadcrumb">
      <ol className="flex flex-wrap items-center gap-1 text-xs font-semibold sm:gap-2 sm:text-sm">
        {steps.map(({ label, to }, index) => {
          const isCurrent = index === current;
          const pill = "block rounded-full px-2.5 py-2 sm:px-4";
          return (
            <li key={label} className="flex items-center gap-1 sm:gap-2">
              {index > 0 && <ChevronRight className="size-4 text-muted" />}
              {index < current ? (
                <Link
                  to={consultPath(to)}
                  preventScrollReset
                  className={clsx(pill, "bg-brand-soft text-brand hover:underline")}
                >
                  {label}
                </Link>
              ) : (
                <span
                  aria-current={isCurrent ? "step" : undefined}
                  className={clsx(pill, isCurrent ? "bg-ink text-white" : "bg-sand text-muted")}
                >
                  {label}
                </span>
              )}
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
