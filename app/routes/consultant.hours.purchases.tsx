import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { listHeldHours } from "~/domain/reports/hours/held.server";
import { Pagination } from "~/ui/kit/table";
import { HoursCards, NoHours } from "~/ui/portal/hours-cards";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("Purchased Hours");

export const loader = guard("user:hours.read", async ({ actor, url }) =>
  json(await listHeldHours(actor, pageParam(url))),
);

export default function PurchasedHours(): ReactNode {
  const { rows, ...counts } = useLoaderData<typeof loader>();
  if (rows.length === 0) return <NoHours title="No purchased hours yet" />;
  return (
    <>
      <h2 className="sr-only">Purchased Hours</h2>
      <HoursCards lots={rows} />
      <Pagination {...counts} />
    </>
  );
}
