import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Point, Stat } from "~/domain/pages/schemas";
import { usePageLink } from "./page-link";

// When the section between them is hidden, two of one surface share a gap.
const SURFACES = {
  paper: "on-paper [.on-paper+&>div]:pt-0",
  white: "bg-white [.bg-white+&>div]:pt-0",
  ink: "surface-ink [--accent:var(--color-lime)] [--quiet:var(--color-mist)]",
};

interface SectionProps {
  surface?: keyof typeof SURFACES;
  className?: string;
  children: ReactNode;
}

/** A band across the page. Its surface decides the accent and quiet colours inside it. */
export function Section({ surface = "paper", className, children }: SectionProps): ReactNode {
  return (
    <section className={SURFACES[surface]}>
      <div className={clsx("site-width py-section", className)}>{children}</div>
    </section>
  );
}

export function SectionIntro({
  intro,
  children,
}: {
  intro: { eyebrow: string; heading: string; text?: string };
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="max-w-3xl">
      <p className="eyebrow text-(--accent)">{intro.eyebrow}</p>
      <h2 className="mt-4 text-title">{intro.heading}</h2>
      {intro.text && <p className="lede mt-5">{intro.text}</p>}
      {children}
    </div>
  );
}

export function ArrowLink(props: { to: string; className?: string; children: string }): ReactNode {
  const target = usePageLink(props.to);
  if (!target || !props.children) return null;
  return (
    <Link to={target} className={clsx("arrow-link text-(--accent)", props.className)}>
      {props.children}
      <ArrowRight />
    </Link>
  );
}

export function StatRow({ stats }: { stats: Stat[] }): ReactNode {
  if (stats.length === 0) return null;
  return (
    <div className="mt-12 sm:mt-16">
      <div className="ruler text-(--quiet) opacity-50" />
      <dl className="mt-8 grid grid-cols-2 gap-x-6 gap-y-8 md:grid-cols-4">
        {stats.map(({ value, label }, index) => (
          <div key={index} className="flex flex-col-reverse justify-end gap-2">
            <dt className="text-(--quiet)">{label}</dt>
            <dd className="font-display text-hero font-semibold text-(--accent)">{value}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

export function PointGrid({ points }: { points: Point[] }): ReactNode {
  return (
    <ul className="grid gap-x-10 gap-y-9 sm:grid-cols-2">
      {points.map(({ title, text }, index) => (
        <li key={index} className="border-t-2 border-ink pt-5">
          <h3 className="text-2xl">{title}</h3>
          <p className="mt-2 text-muted">{text}</p>
        </li>
      ))}
    </ul>
  );
}
