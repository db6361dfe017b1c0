import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { CardCharges, ShownCharge } from "~/domain/cards/history.server";
import { Notice } from "../../kit/notice";
import { Section } from "../../kit/section";
import { type Column, Table } from "../../kit/table";
import { Time } from "../../kit/time";

const COLUMNS: Column<ShownCharge>[] = [
  { header: "Outcome", cell: ({ outcome }) => outcome },
  { header: "Card", cell: ({ card }) => card },
  { header: "Date", cell: ({ at }) => <Time at={at} /> },
  { header: "Amount", kind: "number", cell: ({ amountCents }) => formatMoney(amountCents) },
];

export function CardChargeList({
  history: { next, charges },
}: {
  history: CardCharges;
}): ReactNode {
  return (
    <Section title="Saved Card">
      {next && <Notice>{next}</Notice>}
      {charges.length > 0 && (
        <Table caption="Charges of the saved card" columns={COLUMNS} rows={charges} />
      )}
    </Section>
  );
}
