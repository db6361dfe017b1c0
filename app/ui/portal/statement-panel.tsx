import type { ReactNode } from "react";
import type { ShownStatement } from "~/web/pages/statement-query.server";
import { Notice } from "../kit/notice";
import { StatementFilters } from "./statement-filters";
import { StatementView } from "./statement-view";

interface StatementPanelProps extends ShownStatement {
  /** The page that shows it. Its files are at `statement.csv` and `statement.pdf` below that. */
  path: string;
  tab?: string;
}

export function StatementPanel({
  path,
  tab,
  periods,
  services,
  statement,
  problem,
}: StatementPanelProps): ReactNode {
  return (
    <>
      <StatementFilters
        path={path}
        tab={tab}
        periods={periods}
        services={services}
        shown={statement?.filter}
      />
      {statement ? (
        <StatementView path={path} statement={statement} />
      ) : (
        <div role="alert">
          <Notice tone="red">{problem}</Notice>
        </div>
      )}
    </>
  );
}
