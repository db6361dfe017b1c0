import type { ReactNode } from "react";
import type { LegalText } from "~/content/types";

export function LegalPage({ text }: { text: LegalText }): ReactNode {
  return (
    <>
      <div className="surface-ink">
        <div className="site-width py-12 sm:py-16">
          <h1 className="text-title">{text.heading}</h1>
          <p className="mt-4 max-w-2xl text-lg text-mist">{text.lede}</p>
        </div>
      </div>
      <div className="site-width divide-y py-6 sm:py-12">
        {text.sections.map(({ title, paragraphs }) => (
          <section
            key={title}
            className="grid grid-cols-1 gap-x-12 gap-y-3 py-8 md:grid-cols-[1fr_2fr]"
          >
            <h2 className="text-2xl">{title}</h2>
            <div className="max-w-2xl space-y-4 text-[1.05rem] leading-relaxed text-muted">
              {paragraphs.map((paragraph) => (
                <p key={paragraph}>{paragraph}</p>
              ))}
            </div>
          </section>
        ))}
      </div>
    </>
  );
}
