import clsx from "clsx";
import type { ReactNode } from "react";
import { formatDate, formatHours } from "~/domain/basics/format";
import { CLIENT_RETAINERS_PATH } from "~/domain/orders/paths";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { withQuery } from "~/web/shared/urls";
import { ButtonLink } from "../kit/button";
import { CARD_CLASS } from "../kit/card";
import { UseMeter } from "../retainers/period-use";
import { describeCourse } from "../retainers/retainer-badge";

export function clientRetainerPath(retainerId: string): string {
  return withQuery(CLIENT_RETAINERS_PATH, { retainer: retainerId });
}

/** A rollover cap can take hours before the day that their own card gives. */
function NextExpiry({ expiring: [next] }: Pick<RetainerOverview, "expiring">): ReactNode {
  if (!next) return null;
  return (
    <p className="text-sm text-muted">
      Unless used, {formatHours(next.minutes)} expires after {formatDate(next.lastDay)}
    </p>
  );
}

/** The dashboard's short cards. */
export function RetainerGlances({ retainers }: { retainers: RetainerOverview[] }): ReactNode {
  return retainers.map((retainer) => (
    <section
      key={retainer.id}
      className={clsx(CARD_CLASS, "flex flex-wrap items-center gap-x-8 gap-y-3 p-5")}
    >
      <div className="min-w-0 flex-1 basis-48">
        <h2 className="text-lg wrap-anywhere">{retainer.name}</h2>
        <p className="text-sm text-muted">{describeCourse(retainer)}</p>
        <NextExpiry expiring={retainer.expiring} />
      </div>
      <div className="flex flex-2 basis-56">
        <UseMeter retainer={retainer} />
      </div>
      <ButtonLink to={clientRetainerPath(retainer.id)} variant="secondary" size="sm">
        View Retainer<span className="sr-only"> {retainer.name}</span>
      </ButtonLink>
    </section>
  ));
}
