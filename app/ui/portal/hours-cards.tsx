import clsx from "clsx";
import { Hourglass } from "lucide-react";
import type { ReactNode } from "react";
import { formatDate } from "~/domain/basics/format";
import type { HeldHours } from "~/domain/reports/hours/held.server";
import type { Account } from "~/domain/statements/statement";
import { withQuery } from "~/web/shared/urls";
import { usePortalCan } from "../hooks/use-can";
import { useServiceName } from "../hooks/use-services";
import { ButtonLink } from "../kit/button";
import { CARD_CLASS } from "../kit/card";
import { EmptyState } from "../kit/empty-state";
import { Time } from "../kit/time";
import { BuyLink } from "./buy-link";
import { HoursMeter } from "./hours-meter";
import { LotBadges } from "./lot-badges";

export function StartSessionLink({ service, isTest }: Account): ReactNode {
  const can = usePortalCan();
  if (!can("sessions.book")) return null;
  const to = withQuery("/consultant/book", { service, test: isTest ? 1 : null });
  return (
    <ButtonLink to={to} size="sm">
      Start Session
    </ButtonLink>
  );
}

function validity({ status, expiresOn, createdAt }: HeldHours): ReactNode {
  if (!expiresOn)
    return (
      <>
        Added <Time at={createdAt} as="date" />
      </>
    );
  return `${status === "expired" ? "Was valid" : "Valid"} until ${formatDate(expiresOn)}`;
}

function HoursCard({ lot }: { lot: HeldHours }): ReactNode {
  const serviceName = useServiceName();
  const service = serviceName(lot.service);
  return (
    <li className={clsx(CARD_CLASS, "flex flex-col gap-4 p-5")}>
      <div className="flex items-start justify-between gap-3">
        <div className="min-w-0">
          <h3 className="text-lg">{service}</h3>
          <p className="text-sm text-muted">{lot.label}</p>
        </div>
        <LotBadges {...lot} />
      </div>
      <HoursMeter name={service} figures={lot} />
      {lot.status === "frozen" && (
        <p className="text-sm text-info">On hold while its payment is disputed.</p>
      )}
      <div className="mt-auto flex min-h-9 items-center justify-between gap-3">
        <p className="text-xs text-muted">{validity(lot)}</p>
        {lot.availableMinutes > 0 && <StartSessionLink {...lot} />}
      </div>
    </li>
  );
}

export function NoHours({ title }: { title: string }): ReactNode {
  return (
    <EmptyState
      icon={Hourglass}
      title={title}
      action={<BuyLink to="/consult">Buy Consulting Time</BuyLink>}
    >
      Buy a session, a few hours or a package, then pick a time that suits you. Minutes that a
      session does not use go back to your balance.
    </EmptyState>
  );
}

export function HoursCards({ lots }: { lots: HeldHours[] }): ReactNode {
  return (
    <ul className="grid grid-cols-1 gap-4 sm:grid-cols-2 xl:grid-cols-3">
      {lots.map((lot) => (
        <HoursCard key={lot.id} lot={lot} />
      ))}
    </ul>
  );
}
