import { Link } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { formatDate, formatHours, formatMoney } from "~/domain/basics/format";
import { QUICK_MINUTES } from "~/domain/ledger/fields";
import { describeSplit, wholeOf } from "~/domain/ledger/lot";
import { adminOrderPath } from "~/domain/orders/paths";
import type { ShownLot } from "~/domain/reports/hours/admin-list.server";
import { HOURS_FAILURE } from "~/web/shared/session-management";
import { useStaffCan } from "../../hooks/use-can";
import { Button } from "../../kit/button";
import { CARD_CLASS } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { Form } from "../../kit/form";
import { Progress } from "../../kit/progress";
import { Time } from "../../kit/time";
import { LotBadges } from "../../portal/lot-badges";
import { ClientLink } from "../sessions/client-link";

/** Names a lot in a dialog. */
export function describeLot({ client, serviceName, label }: ShownLot): string {
  return `${client.name} · ${serviceName} · ${label}`;
}

function Usage({ lot }: { lot: ShownLot }): ReactNode {
  return (
    <div className="grid gap-1.5 text-sm">
      <p className="flex flex-wrap justify-between gap-x-4">
        <span className="font-semibold">{formatHours(lot.availableMinutes)} available</span>
        <span className="text-muted">{describeSplit(lot)}</span>
      </p>
      <Progress label="Time used" value={lot.usedMinutes} max={wholeOf(lot)} />
      <p className="flex flex-wrap gap-x-4 text-muted">
        <span>
          Added <Time at={lot.createdAt} as="date" />
        </span>
        {lot.lastUsedAt && (
          <span>
            Last used <Time at={lot.lastUsedAt} as="date" />
          </span>
        )}
        {lot.expiresOn && (
          <span className="font-medium text-caution">
            {lot.status === "expired" ? "Expired" : "Expires"} {formatDate(lot.expiresOn)}
          </span>
        )}
      </p>
    </div>
  );
}

function QuickAdjustment({ lot, verb }: { lot: ShownLot; verb: "Add" | "Deduct" }): ReactNode {
  return (
    <Form
      {...HOURS_FAILURE}
      intent={verb.toLowerCase()}
      hidden={{ lotId: lot.id }}
      showsErrors={false}
      keepScroll
      className="contents"
    >
      {QUICK_MINUTES.map((minutes) => (
        <Button
          key={minutes}
          name="minutes"
          value={minutes}
          size="sm"
          variant="secondary"
          disabled={verb === "Deduct" && lot.availableMinutes === 0}
        >
          {verb} {minutes}m
        </Button>
      ))}
    </Form>
  );
}

function LotActions({ lot }: { lot: ShownLot }): ReactNode {
  const path = `hours/${lot.id}`;
  const can = useStaffCan();
  const isKept = lot.status !== "voided";
  const isChangeable = isKept && can("hours.adjust");
  const isAdjustable = isChangeable && (lot.status === "active" || lot.status === "exhausted");
  return (
    <div className="col-span-full flex flex-wrap justify-between gap-x-6 gap-y-2 border-t pt-3">
      <div className="grid w-full grid-cols-2 gap-1.5 empty:hidden sm:flex sm:w-auto">
        {isAdjustable && <QuickAdjustment lot={lot} verb="Add" />}
        {isAdjustable && <QuickAdjustment lot={lot} verb="Deduct" />}
      </div>
      <div className="-mx-2 flex flex-1 flex-wrap justify-between *:px-2! sm:justify-end sm:gap-x-3">
        {isAdjustable && (
          <DialogLink to={`${path}/edit`} variant="ghost">
            Edit
          </DialogLink>
        )}
        {isKept && can("payments.manage") && Boolean(lot.priceCents) && (
          <DialogLink to={`${path}/discount`} variant="ghost">
            Discount
          </DialogLink>
        )}
        {isChangeable && (
          <DialogLink to={`${path}/expiry`} variant="ghost">
            Expiry
          </DialogLink>
        )}
        <DialogLink to={`${path}/history`} variant="ghost">
          History
        </DialogLink>
        {isChangeable && (
          <DialogLink to={`${path}/delete`} variant="dangerGhost">
            Delete
          </DialogLink>
        )}
      </div>
    </div>
  );
}

export function LotCard({ lot }: { lot: ShownLot }): ReactNode {
  const price = lot.priceCents !== null && formatMoney(lot.priceCents);
  return (
    <article
      className={clsx(
        CARD_CLASS,
        "grid grid-cols-1 items-center gap-x-10 gap-y-3 px-5 py-4 md:grid-cols-2",
      )}
    >
      <div className="text-sm">
        <div className="flex flex-wrap items-center gap-x-2">
          <h2 className="min-w-0 text-lg">
            <ClientLink client={lot.client} />
          </h2>
          <LotBadges {...lot} />
        </div>
        <p className="text-muted">{lot.client.email}</p>
        <p className="mt-1">
          {lot.serviceName} · {lot.label}
          {price && " · "}
          {lot.orderId ? (
            <Link to={adminOrderPath(lot.orderId)} className="link">
              {price}
            </Link>
          ) : (
            price
          )}
        </p>
      </div>
      <Usage lot={lot} />
      <LotActions lot={lot} />
    </article>
  );
}
