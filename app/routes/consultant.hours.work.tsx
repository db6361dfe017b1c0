import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { workOfClient } from "~/domain/reports/work/projects.server";
import { unbilledEntries } from "~/domain/reports/work/unbilled-list.server";
import { CARD_CLASS } from "~/ui/kit/card";
import { Section } from "~/ui/kit/section";
import { Pagination } from "~/ui/kit/table";
import { BudgetMeter } from "~/ui/work/budget-meter";
import { describeUnbilled, UnbilledTable } from "~/ui/work/unbilled";
import { guard } from "~/web/request/gate.server";
import { pageParam } from "~/web/shared/urls";

export const loader = guard("user:hours.read", async ({ actor, url }) =>
  json({
    ...(await workOfClient(actor, actor.clientId, pageParam(url, "projects"))),
    entries: await unbilledEntries(actor, actor.clientId, pageParam(url)),
  }),
);

export default function WorkPage(): ReactNode {
  const { unbilled, projects, entries } = useLoaderData<typeof loader>();
  return (
    <>
      {projects.total > 0 && (
        <Section title="Projects">
          <ul className="grid grid-cols-1 gap-4 md:grid-cols-2">
            {projects.rows.map((project) => (
              <li
                key={project.id}
                className={clsx(CARD_CLASS, "grid grid-cols-1 content-start gap-3 p-5")}
              >
                <h3 className="text-lg wrap-anywhere">{project.name}</h3>
                <BudgetMeter project={project} />
              </li>
            ))}
          </ul>
          <Pagination {...projects} pageName="projects" />
        </Section>
      )}
      <Section title="Unbilled Work">
        {unbilled.minutes > 0 && (
          <p className="text-sm text-muted">
            {describeUnbilled(unbilled)} went beyond your hours. It will be invoiced, or we can
            cover it from hours that you buy.
          </p>
        )}
        <UnbilledTable list={entries} showsWorth={unbilled.worthCents !== null} />
      </Section>
    </>
  );
}
