import { Link } from "@remix-run/react";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import { SESSION_TYPE_COPY } from "~/content/consult";
import type { Selection } from "~/domain/catalog/selection";
import { nameAmong } from "~/domain/catalog/services";
import type { Offer } from "~/domain/shop/offer.server";
import { TestModeBanner } from "../shell/test-mode-banner";
import { BrowserTestModeSwitch } from "../shell/test-mode-switch";
import { Breadcrumb } from "./breadcrumb";
import { consultPath } from "./consult-path";
import { ProductCards } from "./product-cards";
import { ServiceCards } from "./service-cards";
import { TypeCards } from "./type-cards";

interface SelectorProps {
  selection: Selection;
  offer: Offer;
}

interface Step {
  title: string;
  /** What has been chosen so far. */
  context: string;
  earlier: (Selection & { backLabel: string })[];
  cards: ReactNode;
}

function stepFor({ selection: { service, type, product }, offer }: SelectorProps): Step {
  if (!service) {
    return {
      title: "Choose a service area",
      context: "What would you like help with?",
      earlier: [],
      cards: <ServiceCards offer={offer} />,
    };
  }
  const name = nameAmong(offer.services, service);
  const services = { backLabel: "Back to Services" };
  if (!type) {
    return {
      title: "Choose a session type",
      context: name,
      earlier: [services],
      cards: <TypeCards service={service} offer={offer} />,
    };
  }
  return {
    title: "Choose how much time",
    context: `${name} · ${SESSION_TYPE_COPY[type].name}`,
    earlier: [services, { service, backLabel: "Back to Options" }],
    cards: <ProductCards service={service} type={type} chosen={product} offer={offer} />,
  };
}

/** The link that was followed has gone with its step, so the new step takes the view and focus. */
function useFollowStep(stepPath: string): RefObject<HTMLElement> {
  const section = useRef<HTMLElement>(null);
  const shownPath = useRef(stepPath);
  useEffect(() => {
    if (shownPath.current === stepPath) return;
    shownPath.current = stepPath;
    const element = section.current;
    element?.querySelector("h2")?.focus({ preventScroll: true });
    const chosen = element?.querySelector("[data-chosen]");
    if (chosen) chosen.scrollIntoView({ block: "center" });
    else element?.scrollIntoView();
  }, [stepPath]);
  return section;
}

/** The shop's three steps: a service, a session type, a product. */
export function Selector(props: SelectorProps): ReactNode {
  const { title, context, earlier, cards } = stepFor(props);
  const section = useFollowStep(consultPath(props.selection));
  const back = earlier.at(-1);
  return (
    <section ref={section} className="site-width -scroll-mt-7 pt-8 pb-section sm:pt-10">
      <div className="grid grid-cols-1 gap-6">
        <TestModeBanner />
        <div className="flex flex-wrap items-center justify-between gap-3">
          <Breadcrumb earlier={earlier} />
          <BrowserTestModeSwitch />
        </div>
      </div>
      <div className="mt-7 mb-8 flex flex-wrap items-end justify-between gap-x-8 gap-y-2">
        <div>
          <h2
            tabIndex={-1}
            // eslint-disable-next-line jsx-a11y/no-autofocus -- without script, each step would open at the hero
            autoFocus={earlier.length > 0 && !props.selection.product}
            className="text-title outline-none"
          >
            {title}
          </h2>
          <p className="mt-2 text-lg text-muted">{context}</p>
        </div>
        {back && (
          <Link
            to={consultPath(back)}
            preventScrollReset
            className="inline-flex min-h-9 items-center gap-2 font-semibold text-brand hover:underline"
          >
            <ArrowLeft className="size-4" />
            {back.backLabel}
          </Link>
        )}
      </div>
      {cards}
    </section>
  );
}
