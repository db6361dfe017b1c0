import type { ReactNode } from "react";
import type { Parties, SessionBooking } from "~/domain/scheduling/booking-page.server";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { SelectField } from "../kit/field";
import { Form } from "../kit/form";
import { Choices } from "./choices";
import { TELL_CLIENT_YOURSELF } from "./no-mail";
import { MONTH_GRID_ID, useQueryLink } from "./use-query-link";

/** Asked only where more than one consultant offers the service. */
export function ConsultantChoices({
  parties,
}: {
  parties: Pick<Parties, "consultants" | "consultant">;
}): ReactNode {
  const linkWith = useQueryLink(MONTH_GRID_ID);
  if (parties.consultants.length === 0) return null;
  const choices = parties.consultants.map(({ value, label }) => ({
    label,
    to: linkWith({ consultant: value }),
    isChosen: value === parties.consultant,
  }));
  return (
    <div className="mb-6 border-b pb-6">
      <Choices label="Consultant" choices={choices} />
    </div>
  );
}

/** Asked only of staff, and only for a client with several people. */
export function PersonField({
  parties,
  className,
}: {
  parties: Parties;
  className?: string;
}): ReactNode {
  if (parties.people.length === 0) return null;
  return (
    <SelectField
      name="personId"
      label="Who It Is For"
      options={parties.people}
      defaultValue={parties.personId ?? undefined}
      className={className}
    />
  );
}

export function ReassignCard({ page }: { page: SessionBooking }): ReactNode {
  const { canSendMail } = useRoot();
  if (page.successors.length === 0) return null;
  const told = canSendMail ? "The client is told by email." : TELL_CLIENT_YOURSELF;
  return (
    <Card
      title="Reassign"
      description={`Keep the time, and give the session to somebody else. ${told}`}
    >
      <Form
        intent="reassign"
        hidden={{ shownStartsAt: page.session.startsAt }}
        className="grid gap-4 sm:grid-cols-[minmax(0,28rem)_auto] sm:justify-start"
      >
        <SelectField
          name="calendarId"
          label="New Consultant"
          placeholder="Select a consultant"
          options={page.successors}
        />
        <Button variant="secondary" busyLabel="Reassigning..." className="self-start sm:mt-6.5">
          Reassign Session
        </Button>
      </Form>
    </Card>
  );
}
