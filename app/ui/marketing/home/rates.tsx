import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import type { HomeCopy } from "~/content/pages/home";
import { ButtonLink } from "../../kit/button";

interface RatesProps {
  copy: HomeCopy["rates"];
  rates: { service: string; name: string; price: string }[];
}

export function Rates({ copy, rates }: RatesProps): ReactNode {
  return (
    <div className="surface-ink col-span-full grid items-center gap-8 rounded-card rounded-tr-[4.5rem] p-6 sm:p-9 md:grid-cols-2 lg:mt-10 lg:gap-20 lg:p-12">
      <div>
        <h3 className="pr-6 text-3xl lg:text-4xl">{copy.heading}</h3>
        <p className="mt-3 max-w-md text-mist">{copy.text}</p>
        <ButtonLink to="/consult" variant="accent" className="mt-7">
          {copy.cta}
        </ButtonLink>
      </div>
      <ul>
        {rates.map(({ service, name, price }) => (
          <li key={service} className="border-mist/20 not-first:border-t">
            <Link
              to={`/consult?service=${service}`}
              className="flex items-baseline justify-between gap-4 py-3.5 hover:text-lime"
            >
              {name}
              <span className="text-sm whitespace-nowrap text-mist">
                <span className="font-display text-xl font-semibold text-lime">{price}</span> / hour
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}
