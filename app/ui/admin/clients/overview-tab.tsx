import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatHours, formatMoney } from "~/domain/basics/format";
import type {
  ClientHeading,
  ClientOverview,
  ClientPerson,
  UsualConsultant,
} from "~/domain/clients/file.server";
import type { ClientWork } from "~/domain/reports/work/projects.server";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { withQuery } from "~/web/shared/urls";
import { useStaffCan } from "../../hooks/use-can";
import { Badge } from "../../kit/badge";
import { Button, ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { EditForm } from "../../kit/edit-form";
import { SelectField, TextArea } from "../../kit/field";
import { FormActions } from "../../kit/form";
import { StatGrid, StatTile } from "../../kit/stat-tile";
import { TwoLines } from "../../kit/table";
import { Time } from "../../kit/time";
import { ClientWorkCard } from "../../work/client-work-card";
import { ClientInquiriesCard } from "../quotes/lead-sale";
import { ClientQuotesCard } from "../quotes/quote-list";
import { ClientRetainersCard } from "../retainers/retainer-list";
import {
  BalanceRecords,
  OrderRecords,
  SessionRecords,
  TicketRecords,
} from "../users/client-records";

function PeopleCard({
  client,
  people,
}: {
  client: ClientHeading;
  people: ClientPerson[];
}): ReactNode {
  const can = useStaffCan();
  const isOwner = can("users.manage");
  const unlisted = client.peopleCount - people.length;
  const manage = isOwner && (
    <Link to={`${clientPath(client.id)}/people`} className="link text-sm leading-7">
      Manage people
    </Link>
  );
  return (
    <Card title="People" actions={manage}>
      <ul className="divide-y text-sm">
        {people.map(({ id, name, email, phone, role, isDisabled }) => (
          <li key={id} className="flex items-center gap-2 py-3 first:pt-0 last:pb-0">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <TwoLines
                main={
                  isOwner ? (
                    <Link to={`/admin/users/${id}`} className="link">
                      {name}
                    </Link>
                  ) : (
                    name
                  )
                }
                note={[email, phone].filter(Boolean).join(" · ")}
              />
            </div>
            {isDisabled && <Badge tone="red">Disabled</Badge>}
            {client.peopleCount > 1 && <Badge>{role}</Badge>}
          </li>
        ))}
      </ul>
      {unlisted > 0 && <p className="mt-3 text-sm text-muted">And {unlisted} more.</p>}
    </Card>
  );
}

function PrivateNotesCard({ notes }: { notes: string | null }): ReactNode {
  return (
    <Card title="Private Notes" description="All staff see these. The client never does.">
      <EditForm intent="notes" saved={{ notes }} keepScroll>
        <TextArea name="notes" label="Notes" hideLabel dir="auto" />
        <FormActions>
          <Button size="sm" variant="secondary" busyLabel="Saving...">
            Save Notes
          </Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

/** Nothing, until there is a choice. */
function ConsultantCard({ consultantId, options }: UsualConsultant): ReactNode {
  const can = useStaffCan();
  const canChoose = can("clients.manage");
  if (options.length < 2) return null;
  return (
    <Card title="Usual Consultant">
      {canChoose ? (
        <EditForm intent="consultant" saved={{ consultantId }} keepScroll>
          <SelectField
            name="consultantId"
            label="Usual Consultant"
            hideLabel
            placeholder="Anyone"
            options={options}
          />
          <FormActions>
            <Button size="sm" variant="secondary" busyLabel="Saving...">
              Save Consultant
            </Button>
          </FormActions>
        </EditForm>
      ) : (
        <p className="text-sm">
          {options.find(({ value }) => value === consultantId)?.label ?? "Anyone"}
        </p>
      )}
    </Card>
  );
}

interface OverviewProps {
  client: ClientHeading;
  overview: ClientOverview;
  consultant: UsualConsultant;
  work: ClientWork;
  retainers: RetainerOverview[];
}

export function ClientOverviewTab({
  client,
  overview,
  consultant,
  work,
  retainers,
}: OverviewProps): ReactNode {
  const { people, notes, balances, sessions, orders, spentCents, tickets } = overview;
  const { email, owedCents, isClosed } = client;
  const can = useStaffCan();
  const canMerge = can("clients.manage");
  return (
    <>
      <StatGrid>
        <StatTile
          label="Balance"
          value={formatHours(client.leftMinutes)}
          note="Unused, booked or not"
        />
        {owedCents !== null && <StatTile label="Owes" value={formatMoney(owedCents)} />}
        {spentCents !== null && <StatTile label="Total Spent" value={formatMoney(spentCents)} />}
        <StatTile label="Last Activity" value={<Time at={client.lastActiveAt} as="date" />} />
      </StatGrid>
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-2">
        <div className="grid grid-cols-1 gap-6">
          <BalanceRecords email={email} balances={balances} />
          <ClientRetainersCard retainers={retainers} />
          <ClientWorkCard clientId={client.id} {...work} />
          <SessionRecords email={email} sessions={sessions} />
          <ClientQuotesCard email={email} quotes={overview.quotes} />
          {orders && <OrderRecords email={email} orders={orders} />}
        </div>
        {!isClosed && (
          <div className="grid grid-cols-1 gap-6">
            <PeopleCard client={client} people={people} />
            {tickets && <TicketRecords email={email} tickets={tickets} />}
            <ClientInquiriesCard inquiries={overview.inquiries} />
            <PrivateNotesCard notes={notes} />
            <ConsultantCard {...consultant} />
            {canMerge && (
              <div className="flex flex-wrap gap-2">
                <ButtonLink to={withQuery("/admin/audit", { q: email })} size="sm" variant="ghost">
                  Audit Log
                </ButtonLink>
                <DialogLink to="merge" variant="ghost">
                  Merge Into Another Client
                </DialogLink>
              </div>
            )}
          </div>
        )}
      </div>
    </>
  );
}
