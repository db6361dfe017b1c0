import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import { CalendarClock, CircleCheck, Clock, Layers, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { formatHours } from "~/domain/basics/format";
import { type ClientSession, sessionsOfClient } from "~/domain/reports/sessions/client-list.server";
import { ButtonLink } from "~/ui/kit/button";
import { EmptyState } from "~/ui/kit/empty-state";
import { Page } from "~/ui/kit/page";
import { Section } from "~/ui/kit/section";
import { StatGrid, StatTile } from "~/ui/kit/stat-tile";
import { Pagination } from "~/ui/kit/table";
import { BuyLink } from "~/ui/portal/buy-link";
import { SessionCard } from "~/ui/sessions/session-card";
import { guard } from "~/web/request/gate.server";
import { privateMeta } from "~/web/shared/meta";
import { pageParam } from "~/web/shared/urls";

export const meta = privateMeta("My Sessions");

export const loader = guard("user:sessions.read", async ({ actor, url }) =>
  json(await sessionsOfClient(actor, actor.clientId, pageParam(url))),
);

function SessionGroup(props: { title: string; sessions: ClientSession[] }): ReactNode {
  if (props.sessions.length === 0) return null;
  return (
    <Section title={props.title}>
      <div className="grid grid-cols-1 gap-4 md:grid-cols-2 2xl:grid-cols-3">
        {props.sessions.map((session) => (
          <SessionCard key={session.id} session={session} />
        ))}
      </div>
    </Section>
  );
}

function NoSessions(): ReactNode {
  return (
    <EmptyState
      icon={CalendarClock}
      title="No sessions yet"
      action={<BuyLink to="/consult">Buy Consulting Time</BuyLink>}
    >
      Buy a single session, or book one from hours that you already have. You can follow its timer
      here, and any minutes that it does not use return to your balance.
    </EmptyState>
  );
}

export default function ClientSessions(): ReactNode {
  const { stats, list } = useLoaderData<typeof loader>();
  return (
    <Page
      title="My Sessions"
      description="Your calls and our work for you, with the time that each used."
      actions={
        <ButtonLink to="/consultant/book" variant="secondary">
          <Plus /> Book from My Hours
        </ButtonLink>
      }
    >
      <StatGrid>
        <StatTile label="Total Sessions" value={stats.total} icon={Layers} />
        <StatTile label="Active Sessions" value={stats.active} icon={CalendarClock} />
        <StatTile label="Completed" value={stats.completed} icon={CircleCheck} />
        <StatTile label="Time Used" value={formatHours(stats.usedMinutes)} icon={Clock} />
      </StatGrid>
      {stats.total === 0 && <NoSessions />}
      <SessionGroup title="Active" sessions={list.rows.filter((row) => !row.finishedAt)} />
      <SessionGroup title="Past" sessions={list.rows.filter((row) => row.finishedAt)} />
      <Pagination {...list} />
    </Page>
  );
}
