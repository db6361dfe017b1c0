import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Closing, Intro, Point, Stat } from "~/content/types";
import { ButtonLink } from "../kit/button";
import { PhoneLink } from "./phone-link";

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

/** A clock face with `fraction` of its hour filled. */
export function Dial({ fraction, className }: { fraction: number; className: string }): ReactNode {
  return (
    <svg
      viewBox="-50 -50 100 100"
      aria-hidden
      fill="none"
      className={clsx("-rotate-90", className)}
    >
      <circle r="50" className="fill-ink" />
      <circle
        r="43"
        pathLength="120"
        strokeWidth="5"
        strokeDasharray="1 9"
        strokeDashoffset="0.5"
        className="stroke-mist"
      />
      <circle
        r="17.5"
        pathLength="1"
        strokeWidth="35"
        strokeDasharray={`${fraction} 1`}
        className="stroke-lime"
      />
    </svg>
  );
}

export function ClosingBlock({
  closing,
  to = "/contact",
}: {
  closing: Closing;
  to?: string;
}): ReactNode {
  return (
    <section className="overflow-hidden bg-lime">
      <div className="site-width relative py-section">
        <div className="relative z-10 max-w-3xl md:max-w-[62%]">
          <h2 className="text-title">{closing.heading}</h2>
          <p className="mt-5 max-w-xl text-lg text-pretty">{closing.text}</p>
          <div className="mt-8 flex flex-wrap items-center gap-x-6 gap-y-4">
            <ButtonLink to={to} size="lg">
              {closing.cta}
              <ArrowRight />
            </ButtonLink>
            <p>
              or call <PhoneLink className="font-semibold underline underline-offset-4" />
            </p>
          </div>
        </div>
        <Dial
          fraction={0.25}
          className="absolute top-1/2 right-gutter hidden w-[27%] -translate-y-1/2 md:block"
        />
      </div>
    </section>
  );
}
