import { Link, useLocation } from "@remix-run/react";
import { TicketPercent } from "lucide-react";
import type { ReactNode } from "react";
import { formatDate, formatMoney } from "~/domain/basics/format";
import type { Paged } from "~/domain/basics/paging";
import type { CodeStanding, ListedCode } from "~/domain/discounts/lists.server";
import { withQuery } from "~/web/shared/urls";
import { Badge, type Tone } from "../../kit/badge";
import { DialogLink } from "../../kit/dialog";
import { EmptyState } from "../../kit/empty-state";
import { ActionButton } from "../../kit/form";
import { type Column, PagedTable, TwoLines } from "../../kit/table";

const TONES: Record<CodeStanding, Tone> = {
  active: "green",
  "not started": "blue",
  ended: "grey",
  "used up": "yellow",
  archived: "grey",
};

function offerOf({ percent, amountCents, serviceNames }: ListedCode): string {
  const size = amountCents === null ? `${percent}%` : formatMoney(amountCents);
  return `${size} off ${serviceNames?.join(", ") ?? "all services"}`;
}

function datesOf({ startsOn, endsOn }: ListedCode): string {
  if (startsOn && endsOn) return `${formatDate(startsOn)} to ${formatDate(endsOn)}`;
  if (startsOn) return `From ${formatDate(startsOn)}`;
  return endsOn ? `Through ${formatDate(endsOn)}` : "Any day";
}

function Uses({ id, code, uses, maxUses, maxUsesPerClient }: ListedCode): ReactNode {
  const { search } = useLocation();
  const count = maxUses === null ? `${uses} used` : `${uses} of ${maxUses} used`;
  const link = (
    <Link
      to={withQuery(`/admin/catalog/codes/${id}${search}`, { uses: 1 })}
      preventScrollReset
      className="link"
    >
      {count}
      <span className="sr-only">: {code}</span>
    </Link>
  );
  return (
    <TwoLines
      main={uses > 0 ? link : count}
      note={maxUsesPerClient && `${maxUsesPerClient} for each client`}
    />
  );
}

function CodeButtons({ id, code, standing }: ListedCode): ReactNode {
  const which = <span className="sr-only"> {code}</span>;
  return (
    <div className="flex gap-1.5">
      <DialogLink to={`codes/${id}`}>Edit{which}</DialogLink>
      {standing === "archived" ? (
        <ActionButton intent="restoreCode" hidden={{ id }}>
          Restore{which}
        </ActionButton>
      ) : (
        <ActionButton intent="archiveCode" hidden={{ id }} variant="dangerGhost">
          Archive{which}
        </ActionButton>
      )}
    </div>
  );
}

const COLUMNS: Column<ListedCode>[] = [
  { header: "Code", cell: (code) => <TwoLines main={code.code} note={offerOf(code)} /> },
  { header: "Dates", cell: datesOf },
  { header: "Uses", cell: (code) => <Uses {...code} /> },
  { header: "Status", cell: ({ standing }) => <Badge tone={TONES[standing]}>{standing}</Badge> },
  { header: "Actions", kind: "actions", cell: (code) => <CodeButtons {...code} /> },
];

export function CodesTab({ codes }: { codes: Paged<ListedCode> }): ReactNode {
  return (
    <>
      <p className="text-muted">
        A code comes off any time bought in the shop, except retainer plans. Days follow your
        business time zone.
      </p>
      <PagedTable
        caption="Discount codes"
        columns={COLUMNS}
        list={codes}
        empty={
          <EmptyState icon={TicketPercent} title="No discount codes">
            Buyers are asked for a code only while there is one that they can use.
          </EmptyState>
        }
      />
    </>
  );
}
