import { Link } from "@remix-run/react";
import { clsx } from "clsx";
import { ArrowRight, Check } from "lucide-react";
import type { ReactNode } from "react";
import type { Selection, SessionType } from "~/domain/catalog/selection";
import { Badge } from "../kit/badge";
import { consultPath } from "./consult-path";

export const SHOP_CARD = "relative flex flex-col rounded-card rounded-tr-[3.25rem]";

/** For a card that is one big link. */
export const LINKED_CARD =
  "group transition duration-200 hover:-translate-y-1 hover:shadow-float has-focus-visible:outline-2 has-focus-visible:outline-offset-2";

/** A card's title, whose link covers the whole card. */
export function CardLink({ to, children }: { to: Selection; children: string }): ReactNode {
  return (
    <h3 className="text-2xl">
      <Link
        to={consultPath(to)}
        preventScrollReset
        className="outline-none after:absolute after:inset-0 after:z-1"
      >
        {children}
      </Link>
    </h3>
  );
}

/** The foot of a linked card: its price, and an arrow. */
export function CardPrice({ price, note }: { price: string; note: string }): ReactNode {
  return (
    <div className="mt-auto flex items-end justify-between gap-3 pt-6">
      <p>
        <span className="block font-display text-3xl font-semibold tracking-tight">{price}</span>
        <span className="text-sm">{note}</span>
      </p>
      <span className="grid size-11 shrink-0 place-items-center rounded-full bg-ink text-white transition-transform group-hover:translate-x-1">
        <ArrowRight className="size-5" />
      </span>
    </div>
  );
}

export function FeatureList({ features }: { features: string[] }): ReactNode {
  return (
    <ul className="grid gap-1.5 text-sm font-medium">
      {features.map((feature) => (
        <li key={feature} className="flex gap-2">
          <Check className="mt-0.5 size-4 shrink-0" />
          {feature}
        </li>
      ))}
    </ul>
  );
}

/** `validity` is null for hours that never expire. */
export function SchedulingBadge({
  type,
  validity,
}: {
  type: SessionType;
  validity: string | null;
}): ReactNode {
  if (type === "minutes") return <Badge tone="blue">Scheduling required after payment</Badge>;
  if (validity) return <Badge tone="yellow">{validity}</Badge>;
  return <Badge tone="green">Purchase now, use anytime</Badge>;
}

/** As many columns as leave the last row fullest. */
export function cardGrid(count: number): string {
  return clsx(
    "grid grid-cols-1 gap-4 sm:grid-cols-2",
    count > 2 && ([3, 5, 6, 9].includes(count) ? "lg:grid-cols-3" : "xl:grid-cols-4"),
  );
}
