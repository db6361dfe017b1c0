import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import type { Closing } from "~/content/types";
import { ButtonLink } from "../kit/button";
import { PhoneLink } from "./phone-link";
import { Picture } from "./picture";

export function ClosingBlock({
  closing,
  to = "/contact",
}: {
  closing: Closing;
  to?: string;
}): ReactNode {
  return (
    <section className="overflow-hidden bg-lime">
      <div className="site-width relative py-section">
        <div className="relative z-10 max-w-3xl md:max-w-[62%]">
          <h2 className="text-title">{closing.heading}</h2>
          <p className="mt-5 max-w-xl text-lg">{closing.text}</p>
          <div className="mt-8 flex flex-wrap items-center gap-x-6 gap-y-4">
            <ButtonLink to={to} size="lg">
              {closing.cta}
              <ArrowRight />
            </ButtonLink>
            <p>
              or call <PhoneLink className="font-semibold underline underline-offset-4" />
            </p>
          </div>
        </div>
        <Picture
          picture={{ image: "/art/closing.svg", imageAlt: "" }}
          size={[400, 400]}
          className="absolute top-1/2 right-gutter hidden max-w-[27%] -translate-y-1/2 md:block"
        />
      </div>
    </section>
  );
}
