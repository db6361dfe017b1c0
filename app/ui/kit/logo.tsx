import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { useBrand } from "../hooks/use-brand";
import { useOptionalRoot } from "../hooks/use-root";

/** In characters. A longer name takes two smaller lines on a phone. */
const SHORT_NAME = 11;
const LONG_NAME_CLASS = "max-sm:line-clamp-2 max-sm:text-base/4.5 sm:truncate";

/** The agency's logo, or else a dial with one quarter set apart, and its name. Links home. */
export function Logo({ name }: { name: string }): ReactNode {
  const { logo, hidesName } = useBrand() ?? {};
  const home = useOptionalRoot()?.frame.homeUrl ?? "/";
  return (
    <Link
      to={home}
      className="flex min-w-0 items-center gap-2.5 font-display text-xl font-bold tracking-tight"
    >
      {logo ? (
        <img {...logo} alt={logo.alt} className="logo" />
      ) : (
        <svg viewBox="0 0 32 32" aria-hidden className="size-9 shrink-0">
          <rect width="32" height="32" rx="9" className="fill-ink-soft" />
          <path d="M15 8a9 9 0 1 0 9 9h-9z" className="fill-lime" />
          <path d="M17 6a9 9 0 0 1 9 9h-9z" className="fill-paper" />
        </svg>
      )}
      {!hidesName && (
        <span className={name.length > SHORT_NAME ? LONG_NAME_CLASS : "truncate"}>{name}</span>
      )}
    </Link>
  );
}
