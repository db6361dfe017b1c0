import { Link } from "@remix-run/react";
import type { ReactNode } from "react";

interface SectionProps {
  title: string;
  /** Where the whole list is. */
  more?: { to: string; label: string };
  children: ReactNode;
}

/** A heading over cards or a table, which bring their own frames. */
export function Section({ title, more, children }: SectionProps): ReactNode {
  return (
    <section className="grid grid-cols-1 gap-3">
      <div className="flex items-center justify-between gap-4">
        <h2 className="text-xl">{title}</h2>
        {more && (
          <Link to={more.to} className="link text-sm leading-7">
            {more.label}
          </Link>
        )}
      </div>
      {children}
    </section>
  );
}
