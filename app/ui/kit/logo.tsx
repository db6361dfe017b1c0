import { Link } from "@remix-run/react";
import type { ReactNode } from "react";

/** The mark, a dial with one quarter set apart, and the agency's name. Links home. */
export function Logo({ name }: { name: string }): ReactNode {
  return (
    <Link
      to="/"
      className="flex min-w-0 items-center gap-2.5 font-display text-xl font-bold tracking-tight"
    >
      <svg viewBox="0 0 32 32" aria-hidden className="size-9 shrink-0">
        <rect width="32" height="32" rx="9" className="fill-ink-soft" />
        <path d="M15 8a9 9 0 1 0 9 9h-9z" className="fill-lime" />
        <path d="M17 6a9 9 0 0 1 9 9h-9z" className="fill-paper" />
      </svg>
      <span className="truncate">{name}</span>
    </Link>
  );
}
