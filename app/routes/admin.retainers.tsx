import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import { Plus } from "lucide-react";
import type { ReactNode } from "react";
import {
  listRetainers,
  RETAINER_FILTERS,
  retainerTotals,
} from "~/domain/retainers/admin-list.server";
import { RETAINERS_PATH, STATE_NAMES } from "~/domain/retainers/standing";
import { RetainersTable, RetainerTiles } from "~/ui/admin/retainers/retainer-list";
import { useStaffCan } from "~/ui/hooks/use-can";
import { ButtonLink } from "~/ui/kit/button";
import { DialogLink } from "~/ui/kit/dialog";
import { Filters } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, searchParam } from "~/web/shared/urls";

export const meta = privateMeta("Retainers");

export const loader = guard("staff:payments.manage", async ({ actor, url }) =>
  json({
    totals: await retainerTotals(actor),
    retainers: await listRetainers(actor, {
      search: searchParam(url),
      status: choiceParam(url, "status", RETAINER_FILTERS),
      page: pageParam(url),
    }),
  }),
);

const STATUS = {
  name: "status",
  label: "Status",
  all: "All but ended",
  options: (["waiting", "paused", "ending", "ended"] as const).map((value) => ({
    value,
    label: STATE_NAMES[value],
  })),
};

export default function Retainers(): ReactNode {
  const { totals, retainers } = useLoaderData<typeof loader>();
  const can = useStaffCan();
  return (
    <Page
      title="Retainers"
      description="Hours each month for a fee, with rollover and overage."
      actions={
        <>
          {can("site.manage") && (
            <ButtonLink to={`${RETAINERS_PATH}/plans`} variant="secondary">
              Plans in the Shop
            </ButtonLink>
          )}
          <DialogLink to="new" size="md" variant="primary">
            <Plus /> New Retainer
          </DialogLink>
        </>
      }
    >
      <RetainerTiles totals={totals} />
      <Filters search="Search by name or client" selects={[STATUS]} />
      <RetainersTable retainers={retainers} />
      <Outlet />
    </Page>
  );
}
