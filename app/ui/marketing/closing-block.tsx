import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useRoot } from "../hooks/use-root";
import { IntroCallButton, PageButton } from "./page-link";
import { PhoneLink } from "./phone-link";
import { Picture } from "./picture";

export function ClosingBlock({
  closing,
  to = "/contact",
}: {
  closing: { heading: string; text: string; cta: string } | null;
  to?: string;
}): ReactNode {
  const shared = useRoot().frame.closing;
  if (!closing) return null;
  return (
    <section className="overflow-hidden bg-lime">
      <div className="site-width relative py-section">
        <div className="relative z-10 max-w-3xl md:max-w-[62%]">
          <h2 className="text-title">{closing.heading}</h2>
          <p className="mt-5 max-w-xl text-lg">{closing.text}</p>
          <div className="mt-8 flex flex-wrap items-center gap-x-6 gap-y-4">
            <PageButton to={to} label={closing.cta} size="lg">
              <ArrowRight />
            </PageButton>
            <IntroCallButton variant="secondary" size="lg" />
            <p>
              {shared.call} <PhoneLink className="font-semibold underline underline-offset-4" />
            </p>
          </div>
        </div>
        <Picture
          picture={shared}
          size={[400, 400]}
          className="absolute top-1/2 right-gutter hidden max-h-[calc(100%-2rem)] max-w-[27%] -translate-y-1/2 md:block"
        />
      </div>
    </section>
  );
}
