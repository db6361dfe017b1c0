import type { ReactNode } from "react";
import { formatCount, formatHours } from "~/domain/basics/format";
import type { NewBooking } from "~/domain/scheduling/booking-page.server";
import { useServiceName } from "../hooks/use-services";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { Choices } from "./choices";
import { MONTH_GRID_ID, useQueryLink } from "./use-query-link";

/** The first step of booking out of a balance: which one, and for how long. */
export function LengthCard({ page }: { page: NewBooking }): ReactNode {
  const serviceName = useServiceName();
  const { balances, chosen, lengths, minutes, usesCalendly } = page;
  const linkWith = useQueryLink(MONTH_GRID_ID);
  const balanceChoices = balances.map(({ service, isTest, availableMinutes }) => ({
    label: `${serviceName(service)}${isTest ? " (test)" : ""} · ${formatHours(availableMinutes)}`,
    to: linkWith({ service, test: Number(isTest), minutes: null }),
    isChosen: service === chosen?.service && isTest === chosen.isTest,
  }));
  // Naming the balance keeps the page on it, should another gain or run out of minutes meanwhile.
  const balance = { service: chosen?.service ?? null, test: Number(chosen?.isTest) };
  const lengthChoices = lengths.map((length) => ({
    label: formatCount(length, "minute"),
    to: linkWith({ ...balance, minutes: length }),
    isChosen: length === minutes,
  }));
  return (
    <Card
      title="Choose a Length"
      description="The minutes are reserved from the balance. Any that the session does not use come back, unless their hours have expired by then."
    >
      <div className="grid gap-5">
        <Choices label="Balance" choices={balanceChoices} />
        {chosen && chosen.sharedMinutes > 0 && (
          <p className="-mt-2 text-sm text-muted">
            These share {formatHours(chosen.sharedMinutes)} that can be used for any service. Choose
            the one that the session is about.
          </p>
        )}
        {chosen && <Choices label="Length" choices={lengthChoices} />}
        {usesCalendly && minutes && (
          <Form intent="reserve" hidden={{ minutes }}>
            <FormActions>
              <Button busyLabel="Reserving...">Reserve and Choose a Time</Button>
            </FormActions>
          </Form>
        )}
      </div>
    </Card>
  );
}
