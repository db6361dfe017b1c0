import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Intro, Point, Stat } from "~/content/types";

const SURFACES = {
  paper: "",
  white: "bg-white",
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
  intro: Intro;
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
  return (
    <Link to={props.to} className={clsx("arrow-link text-(--accent)", props.className)}>
      {props.children}
      <ArrowRight />
    </Link>
  );
}

export function StatRow({ stats }: { stats: Stat[] }): ReactNode {
  return (
    <div className="mt-12 sm:mt-16">
      <div className="ruler text-(--quiet) opacity-50" />
      <dl className="mt-8 grid grid-cols-2 gap-x-6 gap-y-8 md:grid-cols-4">
        {stats.map(({ value, label }) => (
          <div key={label} className="flex flex-col-reverse justify-end gap-2">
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
      {points.map(({ title, text }) => (
        <li key={title} className="border-t-2 border-ink pt-5">
          <h3 className="text-2xl">{title}</h3>
          <p className="mt-2 text-muted">{text}</p>
        </li>
      ))}
    </ul>
  );
}
