import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { clientPath } from "~/domain/accounts/client-label";
import { formatCount, formatHours, formatMoney } from "~/domain/basics/format";
import type { ClientChoices } from "~/domain/clients/choices.server";
import type { MergePlan } from "~/domain/clients/merge-plan.server";
import { accountName } from "~/domain/statements/statement";
import { useServiceName } from "../../hooks/use-services";
import { Button, ButtonLink } from "../../kit/button";
import { CancelLink } from "../../kit/dialog";
import { SelectField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { TwoLines } from "../../kit/table";
import { SearchOutcome } from "./client-picker";
import { ClientSearch } from "./client-search";

export function SurvivorChoice({
  choices,
  problem,
}: {
  choices: ClientChoices;
  problem: string | null;
}): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-3">
      {problem && <Notice tone="red">{problem}</Notice>}
      <p>Choose the client to keep. You see all that will happen before anything does.</p>
      <ClientSearch label="Find the Client to Keep" search={choices.search} />
      <ul className="divide-y text-sm">
        {choices.options.map(({ value, label, note }) => (
          <li key={value} className="flex items-center gap-3 py-2">
            <div className="min-w-0 flex-1 wrap-anywhere">
              <TwoLines main={label} note={note} />
            </div>
            <ButtonLink
              to={`?into=${value}`}
              size="sm"
              variant="secondary"
              aria-label={`Preview a merge into ${label}`}
              preventScrollReset
            >
              Preview
            </ButtonLink>
          </li>
        ))}
      </ul>
      <SearchOutcome choices={choices} />
    </div>
  );
}

function Effects({ title, lines }: { title: string; lines: (string | false)[] }): ReactNode {
  const shown = lines.flatMap((line) => line || []);
  if (shown.length === 0) return null;
  return (
    <section className="wrap-anywhere">
      <h3 className="mb-1.5">{title}</h3>
      <ul className="list-disc space-y-1 pl-5 text-sm">
        {shown.map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
    </section>
  );
}

const RECLAIMED =
  ". The address is unconfirmed, so its password is cleared and it is mailed a link to set one";

function describePerson({ name, email, role, isVerified }: MergePlan["people"][number]): string {
  return `${name} (${email}), ${role}${isVerified ? "" : RECLAIMED}`;
}

function describeHours(hours: MergePlan["hours"][number], name: string): string {
  const parts = [
    `${formatHours(hours.leftMinutes)} of ${name}, with the same expiry and value`,
    hours.reservedMinutes > 0 && `${formatHours(hours.reservedMinutes)} stays booked`,
    hours.heldMinutes > 0 && `${formatHours(hours.heldMinutes)} stays frozen by a dispute`,
  ];
  return parts.filter(Boolean).join("; ");
}

function describeRecords({ counts, owedCents, hasNotes }: MergePlan): (string | false)[] {
  const { sessions, bookings, orders, checkouts, retainers, tickets } = counts;
  return [
    sessions > 0 &&
      formatCount(sessions, "session") +
        (bookings > 0 ? `, ${bookings} unfinished. Booked times and running timers carry on` : ""),
    orders > 0 &&
      `${formatCount(orders, "order")}. Issued invoices and receipts do not change, and a later refund still takes back its own hours`,
    owedCents > 0 && `${formatMoney(owedCents)} that is still owed`,
    checkouts > 0 && `${formatCount(checkouts, "payment")} begun but not yet received`,
    retainers > 0 && `${formatCount(retainers, "retainer")}, on the same terms and paid by invoice`,
    tickets > 0 && formatCount(tickets, "ticket"),
    hasNotes && "Its private notes, added below any others",
  ];
}

const ROLE_CHOICES = [
  { value: "member", label: "Members: they book, without seeing prices" },
  { value: "billing", label: "Billing contacts: they buy and see invoices" },
  { value: "manager", label: "Managers: they see and change everything" },
];

export function MergePreview({ plan }: { plan: MergePlan }): ReactNode {
  const { from, into, counts, nameIfManagers } = plan;
  const serviceName = useServiceName();
  const hours = plan.hours.map((held) => describeHours(held, accountName(held, serviceName)));
  const invitations =
    counts.invitations > 0 && `${formatCount(counts.invitations, "invitation")} not yet accepted`;
  return (
    <Form hidden={{ intoId: into.id, version: plan.version }}>
      <p className="wrap-anywhere">
        <b className="font-semibold">{from.name}</b> ({from.email}) becomes part of{" "}
        <b className="font-semibold">{into.name}</b> ({into.email}), whose name, billing details,
        terms and rates then apply to everyone.{" "}
        <Link to={`${clientPath(into.id)}/merge?into=${from.id}`} className="link">
          Merge the other way
        </Link>
      </p>
      <Effects title="Who moves" lines={plan.people.map(describePerson)} />
      <Effects
        title="Who is already there"
        lines={plan.unverifiedThere.map((email) => email + RECLAIMED)}
      />
      <Effects title="What moves" lines={[...hours, ...describeRecords(plan)]} />
      <Effects title="What is dropped" lines={[...plan.dropped, invitations]} />
      <SelectField
        name="managersBecome"
        label="The Managers Who Move Become"
        options={ROLE_CHOICES}
        hint={
          nameIfManagers &&
          `If they stay managers, the client goes by the name of the longest-standing one, ${nameIfManagers}.`
        }
      />
      <Notice tone="orange" title="This cannot be undone">
        Everyone shares one balance and statement, and managers see both clients’ orders, documents,
        sessions and tickets. Nobody is emailed about the merge itself.
        {counts.bookings > 0 &&
          " The bookings of anyone who becomes a billing contact pass to a manager, and both are told."}
      </Notice>
      <FormActions>
        <Button variant="danger" busyLabel="Merging...">
          Merge Clients
        </Button>
        <CancelLink closeTo=".." />
      </FormActions>
    </Form>
  );
}
