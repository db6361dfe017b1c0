import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import { ANY_SERVICE } from "~/domain/catalog/services";
import { describeRollover, type Terms } from "~/domain/periods/terms";
import type { RetainerOverview } from "~/domain/retainers/overview.server";
import { useServiceName } from "../hooks/use-services";
import { Card, Facts } from "../kit/card";

/** Nothing for a role without prices, or if there is nothing to bill. `paidBy` is such as "Invoice". */
export function NextBillCard({
  retainer,
  paidBy,
}: {
  retainer: RetainerOverview;
  paidBy: string;
}): ReactNode {
  const bill = retainer.prices?.nextBill;
  if (!bill) return null;
  const { feeCents, overageCents, taxCents, totalCents } = bill;
  return (
    <Card
      title="Next Bill"
      description={retainer.period && "Any further overage in this period is added."}
    >
      <Facts
        facts={[
          ["Date", retainer.state === "waiting" ? "When it renews" : formatDate(bill.date)],
          ["Fee", feeCents > 0 && formatMoney(feeCents)],
          [
            `Overage of ${formatHours(retainer.overageMinutes)}`,
            retainer.overageMinutes > 0 && formatMoney(overageCents),
          ],
          ["Tax", taxCents > 0 && formatMoney(taxCents)],
          ["Total", formatMoney(totalCents)],
          ["Paid by", paidBy],
        ]}
      />
    </Card>
  );
}

type ShownTerms = Omit<Terms, "feeCents" | "overageRateCents"> & Partial<Terms>;

function TermsFacts({
  terms,
  more = [],
}: {
  terms: ShownTerms;
  more?: [string, ReactNode][];
}): ReactNode {
  const serviceName = useServiceName();
  const { feeCents, overageRateCents } = terms;
  return (
    <Facts
      facts={[
        ["Hours each month", formatHours(terms.minutes)],
        ["Service", serviceName(terms.service ?? ANY_SERVICE)],
        ["Fee each month", feeCents !== undefined && formatMoney(feeCents)],
        ["Overage", overageRateCents !== undefined && `${formatMoney(overageRateCents)} an hour`],
        ...more,
      ]}
    />
  );
}

/** Today's terms, and after them any that are to come. */
export function TermsCard({ retainer }: { retainer: RetainerOverview }): ReactNode {
  const { prices, state } = retainer;
  const coming = state !== "ended" && state !== "ending" && prices?.nextTerms;
  return (
    <>
      <Card title="Terms" description={describeRollover(retainer)}>
        <TermsFacts
          terms={prices?.terms ?? retainer}
          more={[
            ["Start", formatDate(retainer.startsOn)],
            ["PO number", prices?.poNumber],
          ]}
        />
      </Card>
      {coming && (
        <Card title="Terms From the Next Period" description={describeRollover(coming)}>
          <TermsFacts terms={coming} />
        </Card>
      )}
    </>
  );
}
