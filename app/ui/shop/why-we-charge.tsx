import type { ReactNode } from "react";
import type { Copy } from "~/domain/pages/schemas";
import { PageButton } from "../marketing/page-link";

export function WhyWeCharge({ copy }: { copy: Copy<"consult">["why"] }): ReactNode {
  if (!copy) return null;
  const { eyebrow, heading, text, cta, points } = copy;
  return (
    <section className="bg-white">
      <div className="site-width grid grid-cols-1 gap-x-20 gap-y-10 py-section lg:grid-cols-2">
        <div>
          <p className="eyebrow text-brand">{eyebrow}</p>
          <h2 className="mt-4 text-title">{heading}</h2>
          <p className="mt-5 max-w-lg text-lg text-muted">{text}</p>
          <PageButton to="/contact" label={cta} variant="secondary" className="mt-7" />
        </div>
        <ul className="divide-y">
          {points.map((point, index) => (
            <li key={index} className="flex gap-5 py-6 first:pt-0 last:pb-0">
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
