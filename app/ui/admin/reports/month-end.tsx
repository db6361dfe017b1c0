import type { ReactNode } from "react";
import type { Headline } from "~/domain/reports/month-end/open.server";
import type { Days } from "~/domain/statements/period.server";
import type { OverviewPage } from "~/web/pages/reports.server";
import { reportPath } from "~/web/shared/report-paths";
import { ButtonLink } from "../../kit/button";
import { Card, Facts } from "../../kit/card";
import { Page } from "../../kit/page";
import { AccountingCard } from "./accounting-card";
import { CloseBooksDialog, CloseBooksLink } from "./close-books";
import { PeriodPicker } from "./period-picker";
import { ReconciliationCard } from "./reconciliation-card";
import { Value } from "./value";

function HeadlineCard({
  name,
  title,
  description,
  figures,
  days,
}: Headline & { days: Days }): ReactNode {
  return (
    <Card
      title={title}
      description={description}
      actions={
        <ButtonLink
          to={reportPath(name, days)}
          aria-label={`Open ${title}`}
          variant="secondary"
          size="sm"
        >
          Open
        </ButtonLink>
      }
    >
      <Facts
        facts={figures.map((figure) => [
          figure.label,
          <Value
            key={figure.label}
            {...figure}
            pathOf={(filter) => reportPath(name, days, filter)}
          />,
        ])}
      />
    </Card>
  );
}

export function MonthEnd({ period, headlines, closing, reconciliation }: OverviewPage): ReactNode {
  const days = period.shown;
  return (
    <Page
      title="Reports"
      description="The figures for a month end, or for any other period."
      actions={closing && <CloseBooksLink days={days} />}
    >
      <PeriodPicker name={null} {...period} />
      {days && (
        <div className="grid grid-cols-1 gap-4 lg:grid-cols-2">
          {headlines.map((headline) => (
            <HeadlineCard key={headline.name} {...headline} days={days} />
          ))}
          <AccountingCard {...days} />
          {reconciliation && <ReconciliationCard {...reconciliation} />}
        </div>
      )}
      {closing?.looseEnds && (
        <CloseBooksDialog days={days} through={closing.through} looseEnds={closing.looseEnds} />
      )}
    </Page>
  );
}
