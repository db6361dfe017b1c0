import type { ReactNode } from "react";
import type { Copy } from "~/domain/pages/schemas";
import { Prose } from "./prose";

/** The terms, the privacy policy, or a page of the owner's own. */
export function TextPage({ text }: { text: Copy<"terms"> }): ReactNode {
  return (
    <>
      <div className="surface-ink">
        <div className="site-width py-12 sm:py-16">
          <h1 className="text-title">{text.heading}</h1>
          <p className="mt-4 max-w-2xl text-lg text-mist">{text.lede}</p>
        </div>
      </div>
      <div className="site-width divide-y py-6 sm:py-12">
        {text.sections.map(({ title, paragraphs }, index) => (
          <section
            key={index}
            className="grid grid-cols-1 gap-x-12 gap-y-3 py-8 md:grid-cols-[1fr_2fr]"
          >
            <h2 className="text-2xl">{title}</h2>
            <div className="col-span-full max-w-2xl md:[h2:not(:empty)+&]:col-span-1 space-y-4 text-[1.05rem] leading-relaxed text-muted">
              <Prose blocks={paragraphs} />
            </div>
          </section>
        ))}
      </div>
    </>
  );
}
