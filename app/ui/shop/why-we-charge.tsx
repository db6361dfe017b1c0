import type { ReactNode } from "react";
import { WHY_WE_CHARGE } from "~/content/consult";
import { ButtonLink } from "../kit/button";

export function WhyWeCharge(): ReactNode {
  const { eyebrow, heading, text, points } = WHY_WE_CHARGE;
  return (
    <section className="bg-white">
      <div className="site-width grid grid-cols-1 gap-x-20 gap-y-10 py-section lg:grid-cols-2">
        <div>
          <p className="eyebrow text-brand">{eyebrow}</p>
          <h2 className="mt-4 text-title">{heading}</h2>
          <p className="mt-5 max-w-lg text-lg text-muted">{text}</p>
          <ButtonLink to="/contact" variant="secondary" className="mt-7">
            Get Your Free Quote
          </ButtonLink>
        </div>
        <ul className="divide-y">
          {points.map((point) => (
            <li key={point.title} className="flex gap-5 py-6 first:pt-0 last:pb-0">
              <span className="mt-1 size-6 shrink-0 rounded-tr-full bg-brand" />
              <div>
                <h3 className="text-2xl">{point.title}</h3>
                <p className="mt-2 text-muted">{point.text}</p>
              </div>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
