import { json } from "@remix-run/node";
import { Outlet, useLoaderData, useMatch } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientBalances } from "~/domain/reports/held-hours.server";
import { Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { Balances } from "~/ui/portal/balances";
import { guard } from "~/web/gate.server";
import { privateMeta } from "~/web/meta";

export const meta = privateMeta("Hours");

export const loader = guard("user", async ({ user }) => json(await clientBalances(user.id)));

const PURCHASES_PATH = "/consultant/hours/purchases";

export default function Hours(): ReactNode {
  const balances = useLoaderData<typeof loader>();
  const showsPurchases = useMatch(PURCHASES_PATH) !== null;
  const tabs = [
    { label: "Statement", to: "/consultant/hours", isCurrent: !showsPurchases },
    { label: "Purchased Hours", to: PURCHASES_PATH, isCurrent: showsPurchases },
  ];
  return (
    <Page title="Hours" description="What you have left, and where the rest went.">
      {balances.length > 0 && <Balances balances={balances} />}
      <Tabs label="Hours" tabs={tabs} />
      <Outlet />
    </Page>
  );
}
