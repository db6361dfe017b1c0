import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { ClientWork } from "~/domain/reports/work/projects.server";
import { TIME_PATH, unbilledPath } from "~/web/shared/time-paths";
import { withQuery } from "~/web/shared/urls";
import { ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { Notice } from "../kit/notice";
import { BudgetMeter } from "./budget-meter";
import { describeUnbilled } from "./unbilled";

const PROJECTS_SHOWN = 5;

/** Nothing, for a client with no projects whose hours have covered everything. */
export function ClientWorkCard({
  clientId,
  unbilled,
  projects,
}: ClientWork & { clientId: string }): ReactNode {
  return (
    <>
      {unbilled.minutes > 0 && (
        <Notice
          tone="yellow"
          title={`${describeUnbilled(unbilled)} is unbilled`}
          action={
            <ButtonLink to={unbilledPath(clientId)} size="sm" variant="secondary">
              Review
            </ButtonLink>
          }
        />
      )}
      {projects.total > 0 && (
        <Card
          title="Projects"
          actions={
            <Link
              to={withQuery(`${TIME_PATH}/projects`, { client: clientId })}
              className="link text-sm leading-7"
            >
              All projects
            </Link>
          }
        >
          <ul className="grid grid-cols-1 gap-4">
            {projects.rows.slice(0, PROJECTS_SHOWN).map((project) => (
              <li key={project.id} className="grid grid-cols-1 gap-1.5">
                <p className="text-sm font-semibold wrap-anywhere">{project.name}</p>
                <BudgetMeter project={project} />
              </li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}
