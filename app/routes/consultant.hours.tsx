import { Outlet, useMatch } from "@remix-run/react";
import type { ReactNode } from "react";
import { Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Hours");

const PURCHASES_PATH = "/consultant/hours/purchases";

export default function Hours(): ReactNode {
  const showsPurchases = useMatch(PURCHASES_PATH) !== null;
  const tabs = [
    { label: "Statement", to: "/consultant/hours", isCurrent: !showsPurchases },
    { label: "Purchased Hours", to: PURCHASES_PATH, isCurrent: showsPurchases },
  ];
  return (
    <Page title="Hours" description="What you have left, and where the rest went.">
      <Tabs label="Hours" tabs={tabs} />
      <Outlet />
    </Page>
  );
}
