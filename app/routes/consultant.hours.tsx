import { json } from "@remix-run/node";
import { Outlet, useLoaderData, useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { workOfClient } from "~/domain/reports/work/projects.server";
import { Tabs } from "~/ui/kit/filters";
import { Page } from "~/ui/kit/page";
import { UnbilledNotice } from "~/ui/work/unbilled";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Hours");

export const loader = guard("user:hours.read", async ({ actor }) => {
  const { unbilled, projects } = await workOfClient(actor, actor.clientId);
  return json({ unbilled, hasProjects: projects.total > 0 });
});

const PATH = "/consultant/hours";
const WORK_PATH = `${PATH}/work`;

export default function Hours(): ReactNode {
  const { unbilled, hasProjects } = useLoaderData<typeof loader>();
  const current = useLocation().pathname.replace(/\/$/, "");
  const hasWork = hasProjects || unbilled.minutes > 0 || current === WORK_PATH;
  const tabs = [
    { label: "Statement", to: PATH },
    { label: "Purchased Hours", to: `${PATH}/purchases` },
    ...(hasWork ? [{ label: "Work", to: WORK_PATH }] : []),
  ].map((tab) => ({ ...tab, isCurrent: tab.to === current }));
  return (
    <Page title="Hours" description="What you have left, and where the rest went.">
      <Tabs label="Hours" tabs={tabs} />
      {current !== WORK_PATH && <UnbilledNotice unbilled={unbilled} />}
      <Outlet />
    </Page>
  );
}
