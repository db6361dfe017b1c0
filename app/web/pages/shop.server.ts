/** Where a buyer stands in the shop, and what that step shows. */
import { formatCount, formatMoney } from "~/domain/basics/format";
import { linesOf, type OfferedProduct, priceFor, validityOf } from "~/domain/catalog/products";
import {
  productsFor,
  productsOf,
  type Selection,
  type SessionType,
  typesAmong,
} from "~/domain/catalog/selection";
import { idsOf } from "~/domain/catalog/services";
import { type ServiceColor, shopServices } from "~/domain/catalog/store.server";
import type { Site } from "~/domain/pages/site.server";
import type { Offer } from "~/domain/shop/offer.server";
import { serviceIconImage } from "~/ui/shop/service-icons.server";
import type { Visit } from "../request/gate.server";
import { choiceParam } from "../shared/urls";
import { drawPlans } from "./plans.server";

type TypeWords = Record<SessionType, { name: string; text: string }>;

export interface ShownService {
  id: string;
  name: string;
  color: ServiceColor;
  /** As a CSS image. */
  icon: string;
  description: string | null;
  points: string[];
}

export interface ShownType {
  type: SessionType;
  name: string;
  text: string;
  price: string;
  sizes: string;
  picturedMinutes: number;
  /** Null if none of its hours expire. */
  validity: string | null;
}

export interface Shop {
  selection: Selection;
  /** A step with nothing to choose between is left out. */
  steps: { label: string; to: Selection }[];
  /** The index of the step on show. */
  current: number;
  /** Only the chosen one, once there is one. */
  services: ShownService[];
  /** Of the chosen service, and likewise. */
  types: ShownType[];
}

/** "15 to 60 minutes", "1 to 4 hours" */
function sizeRange(type: SessionType, sizes: number[]): string {
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const isInHours = type !== "minutes" && least % 60 === 0 && most % 60 === 0;
  const step = isInHours ? 60 : 1;
  const largest = formatCount(most / step, isInHours ? "hour" : "minute");
  return least === most ? largest : `${least / step} to ${largest}`;
}

/** Ends a type's text with the discounts that its products have today. */
function withDiscounts(text: string, products: OfferedProduct[]): string {
  const percents = products.map(({ discountPercent }) => discountPercent);
  const [least, most] = [Math.min(...percents), Math.max(...percents)];
  if (most === 0) return text;
  const from = least === 0 ? "up to " : `${least}% to `;
  return `${text.replace(/\.$/, "")}, at ${least === most ? "" : from}${most}% off the hourly rate.`;
}

function shownType(service: string, type: SessionType, offer: Offer, words: TypeWords): ShownType {
  const { name, text } = words[type];
  const products = productsOf(type, offer.products);
  const sizes = products.map(({ minutes }) => minutes).sort((a, b) => a - b);
  const least = Math.min(...products.map((product) => priceFor(service, product, offer)));
  const [validity = null, otherValidity] = new Set(products.map(validityOf));
  return {
    type,
    name,
    text: withDiscounts(text, products),
    price: `${products.length > 1 ? "From " : ""}${formatMoney(least)}`,
    sizes: sizeRange(type, sizes),
    picturedMinutes: sizes[type === "minutes" ? 0 : Math.floor(sizes.length / 2)] ?? 0,
    validity: otherValidity === undefined ? validity : "Some have a time limit",
  };
}

function sole<Choice>(choices: Choice[]): Choice | undefined {
  return choices.length === 1 ? choices[0] : undefined;
}

export function loadShop(url: URL, offer: Offer, words: TypeWords): Shop {
  const services = shopServices().filter(({ id }) => Object.hasOwn(offer.rates, id));
  // On the way back from paying, `service` names what was bought and is no new choice.
  const asked = url.searchParams.has("payment")
    ? undefined
    : choiceParam(url, "service", idsOf(services));
  const service = asked ?? sole(services)?.id;
  const products = service ? productsFor(service, offer.products) : offer.products;
  const types = typesAmong(products);
  const type = (asked && choiceParam(url, "type", types)) || (service ? sole(types) : undefined);
  const product = asked && choiceParam(url, "product", idsOf(products));

  const steps = [
    services.length > 1 && { label: "Services", to: {}, isDone: Boolean(service) },
    types.length > 1 && { label: "Options", to: { service }, isDone: Boolean(type) },
    { label: "Select Package", to: { service, type }, isDone: false },
  ].filter((step) => step !== false);
  return {
    selection: { service, type, product },
    steps: steps.map(({ label, to }) => ({ label, to })),
    current: steps.findIndex(({ isDone }) => !isDone),
    services: services
      .filter(({ id }) => !service || id === service)
      .map(({ id, name, color, icon, description, points }) => ({
        ...{ id, name, color, description },
        icon: serviceIconImage(icon),
        points: linesOf(points),
      })),
    types: service
      ? (type ? [type] : types).map((each) => shownType(service, each, offer, words))
      : [],
  };
}

/** Every plan shows under the first step, and a service's own under its session types. */
export function plansBeside(
  { current, selection }: Shop,
  visit: Visit,
  offer: Offer,
  site: Site,
): string | undefined {
  if (current === 0) return drawPlans(visit, offer, undefined, site);
  return selection.type ? undefined : drawPlans(visit, offer, selection.service, site);
}

/** The home page's list of rates: those of the services that the shop has something for. */
export function listedRates({ rates }: Offer): { service: string; name: string; price: string }[] {
  return shopServices().map(({ id, name, rateCents }) => ({
    service: id,
    name,
    price: formatMoney(rates[id] ?? rateCents),
  }));
}
