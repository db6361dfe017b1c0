import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import type { CardPanel } from "~/domain/cards/panel.server";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { orderPath } from "~/domain/orders/paths";
import type { ClientRetainers, OpenedRetainer } from "~/domain/retainers/portal.server";
import { withQuery } from "~/web/shared/urls";
import { useServiceName } from "../hooks/use-services";
import { ButtonLink } from "../kit/button";
import { Tabs } from "../kit/filters";
import { Notice } from "../kit/notice";
import { Pagination } from "../kit/table";
import { ExpiringHours, PeriodTiles } from "../retainers/period-use";
import { PeriodsTable } from "../retainers/periods-table";
import { NextBillCard, TermsCard } from "../retainers/terms-cards";
import { CourseNotice } from "./retainer-course";
import { clientRetainerPath } from "./retainer-glances";
import { SavedCardPanel } from "./saved-card";

export function AwaitedPlans({ awaited }: Pick<ClientRetainers, "awaited">): ReactNode {
  return awaited.map(({ orderId, name }) => (
    <Notice
      key={orderId}
      tone="yellow"
      title={`${name} begins on the day that its payment arrives`}
      action={
        <ButtonLink to={orderPath(orderId)} variant="secondary" size="sm">
          View Order
        </ButtonLink>
      }
    />
  ));
}

/** Only for a client with more than one. */
export function RetainerTabs({
  choices,
  openedId,
}: Pick<ClientRetainers, "choices"> & { openedId: string }): ReactNode {
  if (choices.total < 2) return null;
  const tabs = choices.rows.map(({ id, name, hasEnded }) => ({
    label: hasEnded ? `${name} (ended)` : name,
    to: withQuery(clientRetainerPath(id), { list: choices.page > 1 ? choices.page : null }),
    isCurrent: id === openedId,
  }));
  return (
    <>
      <Tabs label="Retainers" tabs={tabs} />
      <Pagination {...choices} pageName="list" />
    </>
  );
}

export function RetainerView({
  opened,
  card,
}: {
  opened: OpenedRetainer;
  card: CardPanel | null;
}): ReactNode {
  const { retainer, nextHours, paidBy, periods } = opened;
  const serviceName = useServiceName();
  return (
    <>
      <CourseNotice retainer={retainer} />
      {nextHours && (
        <Notice title="The hours change with the next period">
          It brings {formatHours(nextHours.minutes)} of{" "}
          {serviceName(nextHours.service ?? ANY_SERVICE)}.
        </Notice>
      )}
      <PeriodTiles retainer={retainer} />
      <div className="gap-6 *:break-inside-avoid *:not-last:mb-6 lg:columns-2">
        <ExpiringHours retainer={retainer} />
        {paidBy && <NextBillCard retainer={retainer} paidBy={paidBy} />}
        <TermsCard retainer={retainer} />
        {card && <SavedCardPanel panel={card} />}
      </div>
      <PeriodsTable periods={periods} pathOf={({ id }) => orderPath(id)} />
    </>
  );
}
