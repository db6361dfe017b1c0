import { Link } from "@remix-run/react";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import type { HomeSection } from "~/domain/pages/schemas";
import { PageButton } from "../page-link";

interface RatesProps {
  copy: HomeSection<"rates">;
  rates: { service: string; name: string; price: string }[];
  /** On tax, if there is any. */
  note: string | null;
}

export function Rates({ copy, rates, note }: RatesProps): ReactNode {
  if (rates.length === 0) return null;
  // A long list goes under the heading, in columns.
  const isLong = rates.length > 6;
  const isSole = rates.length === 1;
  return (
    <div
      className={clsx(
        "surface-ink col-span-full grid items-center gap-8 rounded-card rounded-tr-[4.5rem] p-6 sm:p-9 lg:not-first:mt-10 lg:p-12",
        !isLong && "md:grid-cols-2 lg:gap-20",
      )}
    >
      <div>
        <h3 className="pr-6 text-3xl lg:text-4xl">{copy.heading}</h3>
        <p className="mt-3 max-w-md text-mist">{copy.text}</p>
        <PageButton to="/consult" label={copy.cta} variant="accent" className="mt-7" />
      </div>
      <ul className={clsx(isLong && "grid gap-x-12 md:grid-cols-2 xl:grid-cols-3")}>
        {rates.map(({ service, name, price }) => (
          <li
            key={service}
            className={clsx("border-mist/20", isLong ? "border-t" : "not-first:border-t")}
          >
            <Link
              to={`/consult?service=${service}`}
              className={clsx(
                "py-3.5 hover:text-lime",
                isSole ? "grid gap-1 md:text-right" : "flex items-baseline justify-between gap-4",
              )}
            >
              {name}
              <span className="text-sm whitespace-nowrap text-mist">
                <span
                  className={clsx(
                    "font-display font-semibold text-lime",
                    isSole ? "text-5xl lg:text-7xl" : "text-xl",
                  )}
                >
                  {price}
                </span>{" "}
                / hour
              </span>
            </Link>
          </li>
        ))}
        {note && <li className="col-span-full pt-2 text-right text-sm text-mist">{note}</li>}
      </ul>
    </div>
  );
}
