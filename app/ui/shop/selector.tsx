import { Link } from "@remix-run/react";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, type RefObject, useEffect, useRef } from "react";
import type { Offer } from "~/domain/shop/offer.server";
import type { Shop, ShownService } from "~/web/pages/shop.server";
import { useRoot } from "../hooks/use-root";
import { TestModeBanner } from "../shell/test-mode-banner";
import { BrowserTestModeSwitch } from "../shell/test-mode-switch";
import { Breadcrumb } from "./breadcrumb";
import { FeatureList } from "./card-parts";
import { consultPath } from "./consult-path";
import { ProductCards } from "./product-cards";
import { ServiceCards } from "./service-cards";
import { taxNote } from "./tax-facts";
import { TypeCards } from "./type-cards";

interface SelectorProps {
  shop: Shop;
  offer: Offer;
}

interface Step {
  title: string;
  /** What has been chosen so far. */
  context: string;
  cards: ReactNode;
}

function stepFor({ shop: { selection, services, types }, offer }: SelectorProps): Step {
  const [service] = services;
  const { type, product } = selection;
  if (!service || !selection.service) {
    return {
      title: "Choose a service area",
      context: "What would you like help with?",
      cards: <ServiceCards services={services} offer={offer} />,
    };
  }
  const { id, name, color } = service;
  if (!type) {
    return {
      title: "Choose a session type",
      context: name,
      cards: <TypeCards service={service} types={types} />,
    };
  }
  return {
    title: "Choose how much time",
    context: `${name} · ${types[0]?.name}`,
    cards: <ProductCards service={id} color={color} type={type} chosen={product} offer={offer} />,
  };
}

/** The only service has no card, so its words lead the first step. */
function ServiceIntro({ description, points }: ShownService): ReactNode {
  return (
    <div className="mt-3 grid max-w-2xl gap-3">
      {description && <p>{description}</p>}
      <FeatureList features={points} />
    </div>
  );
}

function NothingSold(): ReactNode {
  const { email, phone } = useRoot().site;
  return (
    <section className="site-width py-section">
      <h2 className="text-title">Ask us for time</h2>
      <p className="mt-3 text-lg text-muted">
        We arrange hours with you in person. Write to{" "}
        <a href={`mailto:${email}`} className="link">
          {email}
        </a>
        , or call {phone}.
      </p>
    </section>
  );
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
  const { selection, steps, current, services } = props.shop;
  const section = useFollowStep(consultPath(selection));
  const [service] = services;
  if (!service) return <NothingSold />;
  const { title, context, cards } = stepFor(props);
  const back = steps[current - 1];
  const note = taxNote(props.offer.tax);
  return (
    <section ref={section} className="site-width -scroll-mt-7 pt-8 pb-section sm:pt-10">
      <div className="grid grid-cols-1 gap-6">
        <TestModeBanner />
        <div className="flex flex-wrap items-center justify-between gap-3">
          {steps.length > 1 && <Breadcrumb {...props.shop} />}
          <BrowserTestModeSwitch />
        </div>
      </div>
      <div className="mt-7 mb-8 flex flex-wrap items-end justify-between gap-x-8 gap-y-2">
        <div>
          <h2
            tabIndex={-1}
            // eslint-disable-next-line jsx-a11y/no-autofocus -- without script, each step would open at the hero
            autoFocus={current > 0 && !selection.product}
            className="text-title outline-none"
          >
            {title}
          </h2>
          <p className="mt-2 text-lg text-muted">{context}</p>
          {selection.service && current === 0 && <ServiceIntro {...service} />}
          {note && <p className="mt-1 text-sm text-muted">{note}</p>}
        </div>
        {back && (
          <Link
            to={consultPath(back.to)}
            preventScrollReset
            className="inline-flex min-h-9 items-center gap-2 font-semibold text-brand hover:underline"
          >
            <ArrowLeft className="size-4" />
            {`Back to ${back.label}`}
          </Link>
        )}
      </div>
      {cards}
    </section>
  );
}
