/** Drawn on the server alone, by `drawPlans`, so nothing here may use a hook or the router. */
import clsx from "clsx";
import { Repeat } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatHours, formatMoney } from "~/domain/basics/format";
import type { Copy } from "~/domain/pages/schemas";
import type { TaxedPrice } from "~/domain/tax/compute";
import { buttonClass } from "../kit/button";
import { FeatureList, SHOP_CARD } from "./card-parts";
import { TaxLines } from "./product-cards";

export interface ShownPlan {
  id: string;
  name: string;
  description: string | null;
  minutes: number;
  price: TaxedPrice;
  /** Under the price. */
  priceNote: string;
  features: string[];
  /** Null for a role that cannot buy. */
  href: string | null;
}

const SURFACES = ["bg-lime", "bg-lilac", "bg-sky", "bg-coral"];

function PlanCard({ plan, surface }: { plan: ShownPlan; surface?: string }): ReactNode {
  const { name, minutes, price, href } = plan;
  return (
    <li className={clsx(SHOP_CARD, "min-w-0 border bg-white p-2")}>
      <div
        className={clsx(
          "flex h-28 items-center justify-between gap-3 rounded-xl rounded-tr-[2.75rem] px-4 sm:h-32",
          surface,
        )}
      >
        <p className="font-medium">
          <span className="block font-display text-3xl font-semibold tracking-tight">
            {minutes % 60 === 0 ? formatCount(minutes / 60, "hour") : formatHours(minutes)}
          </span>{" "}
          every month
        </p>
        <span className="grid size-12 shrink-0 place-items-center rounded-full bg-ink text-white">
          <Repeat className="size-5" />
        </span>
      </div>
      <div className="flex flex-1 flex-col gap-4 p-4 pt-5 wrap-anywhere">
        <h3 className="-mb-2 text-xl">{name}</h3>
        <div>
          <p className="font-display text-4xl font-semibold tracking-tight">
            {formatMoney(price.netCents)}
          </p>
          <p className="mt-1 text-sm text-muted">{plan.priceNote}</p>
          <TaxLines price={price} />
        </div>
        <div className="grid flex-1 content-start gap-4 border-t pt-4">
          <FeatureList features={plan.features} />
          {plan.description && <p className="text-sm text-muted">{plan.description}</p>}
        </div>
        {href ? (
          <a href={href} className={buttonClass()}>
            Choose<span className="sr-only"> {name}</span>
          </a>
        ) : (
          <p className="text-center text-sm font-semibold">Ask your manager to buy this.</p>
        )}
      </div>
    </li>
  );
}

export function PlanCards({
  words,
  plans,
  isPublic,
}: {
  words: Copy<"consult">["plans"];
  plans: ShownPlan[];
  isPublic: boolean;
}): ReactNode {
  return (
    <section id="plans" className={isPublic ? "site-width pb-section" : undefined}>
      <h2 className={isPublic ? "text-title" : "text-xl"}>{words.heading}</h2>
      <p className={clsx("text-muted", isPublic ? "mt-2 mb-8 text-lg" : "mt-1 mb-3 text-sm")}>
        {words.text}
      </p>
      <ul
        className={clsx(
          "grid grid-cols-1 gap-4 sm:grid-cols-2",
          isPublic && plans.length % 3 !== 0 ? "xl:grid-cols-4" : "xl:grid-cols-3",
        )}
      >
        {plans.map((plan, index) => (
          <PlanCard key={plan.id} plan={plan} surface={SURFACES[index % SURFACES.length]} />
        ))}
      </ul>
    </section>
  );
}
