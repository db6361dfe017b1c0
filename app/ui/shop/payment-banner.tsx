import { Link, useLocation } from "@remix-run/react";
import { CalendarPlus, Check, X } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { formatCount, formatHours, formatMoney } from "~/domain/basics/format";
import { readyToBook } from "~/domain/catalog/products";
import type { CompletedPurchase } from "~/domain/payments/checkout-return.server";
import { usePortalCan } from "../hooks/use-can";
import { useServiceName } from "../hooks/use-services";
import { ButtonLink } from "../kit/button";

const LONGEST_QUICK_SESSION = 60;

function labelOf({ kind, productName, minutes }: CompletedPurchase): string {
  if (kind === "package") return productName;
  return minutes <= LONGEST_QUICK_SESSION ? "Quick Session" : "Focused Session";
}

function nextStep(
  { kind, minutes, validMonths, unscheduledSessionId }: CompletedPurchase,
  canBook: boolean,
): string {
  if (unscheduledSessionId && !canBook)
    return "One step is left: a manager chooses a time for the call.";
  if (unscheduledSessionId) return "One step is left: choose a time for your call.";
  if (kind === "minutes") return "Your session is in the client portal.";
  return `${formatHours(minutes)} went into your balance, ${readyToBook(validMonths)}.`;
}

function BookingLink({ purchase }: { purchase: CompletedPurchase }): ReactNode {
  const { kind, service, unscheduledSessionId } = purchase;
  if (kind === "minutes" && !unscheduledSessionId) return null;
  const query = unscheduledSessionId ? `session=${unscheduledSessionId}` : `service=${service}`;
  return (
    <ButtonLink to={`/consultant/book?${query}`}>
      <CalendarPlus />
      {unscheduledSessionId ? "Schedule Call" : "Book a Session"}
    </ButtonLink>
  );
}

/** Confirms the order that a buyer has just paid for. Its data comes from `loadPaymentBanner`. */
export function PaymentBanner({ purchase }: { purchase: CompletedPurchase | null }): ReactNode {
  const serviceName = useServiceName();
  const can = usePortalCan();
  const canBook = can("sessions.book");
  const { pathname } = useLocation();
  const orderId = purchase?.orderId;

  useEffect(() => {
    // Behind the router's back, so that the banner stays until it is dismissed.
    if (orderId) window.history.replaceState(window.history.state, "", pathname);
  }, [orderId, pathname]);

  if (!purchase) return null;
  const { service, minutes, priceCents, productName, receipt } = purchase;
  const facts = [labelOf(purchase), serviceName(service), formatCount(minutes, "minute")];
  return (
    <section aria-label="Payment confirmation" className="bg-lime text-ink">
      <div className="site-width flex items-start gap-4 py-6 sm:gap-5 sm:py-8">
        <span className="hidden size-14 shrink-0 place-items-center rounded-full rounded-tr-sm bg-ink text-lime sm:grid">
          <Check className="size-7" />
        </span>
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-8 gap-y-4">
          <div className="min-w-0 flex-1 basis-96">
            <h2 className="text-2xl sm:text-3xl">Payment Successful!</h2>
            <p className="mt-1 font-semibold">{[...facts, formatMoney(priceCents)].join(" · ")}</p>
            <p>{nextStep(purchase, canBook)}</p>
            {receipt && (
              <a href={receipt.path} className="mt-1 inline-block font-semibold underline">
                Receipt {receipt.number} for {productName} (PDF)
              </a>
            )}
          </div>
          <div className="flex flex-wrap gap-2">
            {canBook && <BookingLink purchase={purchase} />}
            <ButtonLink to="/consultant" variant="secondary">
              View My Hours
            </ButtonLink>
          </div>
        </div>
        <Link
          to={pathname}
          replace
          aria-label="Dismiss"
          className="grid size-10 shrink-0 place-items-center rounded-full hover:bg-white"
        >
          <X className="size-5" />
        </Link>
      </div>
    </section>
  );
}
