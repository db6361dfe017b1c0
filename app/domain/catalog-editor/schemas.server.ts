import { z } from "zod";
import { type Product, type Service, ServiceColor, ServiceIcon } from "~/platform/db/client.server";
import { amountText } from "../basics/currency";
import { minutesField } from "../basics/duration";
import {
  choiceField,
  integerField,
  lineField,
  moneyField,
  optional,
  textField,
} from "../basics/fields";
import { formatCount } from "../basics/format";
import { ANY_SERVICE } from "../catalog/services";
import { formatLength, lengthField } from "../work/length";
import { KIND_RULES, type ProductKind } from "./kinds";

type Schema<Values> = z.ZodType<Values, z.ZodTypeDef, unknown>;

export const SERVICE_COLORS = Object.values(ServiceColor);
export const SERVICE_ICONS = Object.values(ServiceIcon);

const NAME_LENGTH = 60;
const MOST_LINES = 6;
const LINE_LENGTH = 80;
const CALL_MINUTES = { min: 5, max: 480 };
const MOST_MINUTES = 1000 * 60;

/** A card's short list, one entry to a line. Blank and repeated lines are dropped. */
function linesField(label: string): Schema<string | null> {
  const lines = textField(label)
    .transform((text) => [...new Set(text.split("\n").flatMap((line) => line.trim() || []))])
    .refine(({ length }) => length <= MOST_LINES, `${label} can be at most ${MOST_LINES} lines`)
    .refine(
      (all) => all.every(({ length }) => length <= LINE_LENGTH),
      `${label} can have at most ${LINE_LENGTH} characters to a line`,
    );
  return optional(lines.transform((all) => all.join("\n")));
}

export interface ServiceDetails extends Pick<
  Service,
  "name" | "rateCents" | "isSold" | "description" | "points"
> {
  /** Null keeps the service's own, or picks one for a new service. */
  icon: ServiceIcon | null;
  color: ServiceColor | null;
}

export const serviceSchema: Schema<ServiceDetails> = z
  .object({
    name: lineField("Name", NAME_LENGTH).refine(
      (name) => name === "" || /[\p{L}\p{N}]/u.test(name),
      "Name must have a letter or a digit",
    ),
    rate: moneyField("Rate"),
    use: optional(choiceField(["sold", "unsold"], "Choose whether the shop sells it")),
    description: optional(lineField("Description")),
    points: linesField("Points"),
    icon: optional(choiceField(SERVICE_ICONS, "Choose one of the icons")),
    color: optional(choiceField(SERVICE_COLORS, "Choose one of the colours")),
  })
  .transform(({ rate, use, ...rest }) => ({ ...rest, rateCents: rate, isSold: use !== "unsold" }));

/** As its form shows it. */
export function typedService(service: Service): Record<string, string | null> {
  const { id, name, rateCents, isSold, description, points, icon, color } = service;
  const rate = id === ANY_SERVICE && rateCents === 0 ? "" : amountText(rateCents);
  return { name, rate, use: isSold ? "sold" : "unsold", description, points, icon, color };
}

export type ProductDetails = Pick<
  Product,
  "name" | "minutes" | "discountPercent" | "validMonths" | "features" | "badge"
>;

/** Only a package is named by the owner. The others' names follow their length, and so stay true. */
function nameOf(kind: ProductKind, minutes: number): string {
  if (kind === "minutes") return `${minutes} Minute Session`;
  if (kind === "quick") return `${minutes} Minute Quick Order`;
  const parts = [
    minutes >= 60 && formatCount(Math.floor(minutes / 60), "Hour"),
    minutes % 60 > 0 && formatCount(minutes % 60, "Minute"),
  ];
  return parts.filter(Boolean).join(" ");
}

export function productSchema(kind: ProductKind): Schema<ProductDetails> {
  const { unit, hasCard, canExpire } = KIND_RULES[kind];
  const ignored = z.unknown().transform(() => null);
  return z
    .object({
      name: kind === "package" ? lineField("Name", NAME_LENGTH) : ignored,
      length:
        unit === "hours"
          ? lengthField("Hours", MOST_MINUTES)
          : minutesField("Minutes", CALL_MINUTES),
      discount: z.preprocess(
        (typed) => (typeof typed === "string" ? typed.replace("%", "") : typed),
        optional(integerField("Discount", { min: 0, max: 90 })),
      ),
      validMonths: canExpire
        ? optional(integerField("Months valid", { min: 1, max: 60 }))
        : ignored,
      features: hasCard ? linesField("Features") : ignored,
      badge: hasCard ? optional(lineField("Badge", 20)) : ignored,
    })
    .transform(({ name, length, discount, ...rest }) => ({
      ...rest,
      name: name ?? nameOf(kind, length),
      minutes: length,
      discountPercent: discount ?? 0,
    }));
}

/** As its form shows it. */
export function typedProduct(product: Product): Record<string, string | number | null> {
  const { kind, name, minutes, discountPercent, validMonths, features, badge } = product;
  const hours = minutes % 60 === 0 ? minutes / 60 : formatLength(minutes);
  const length = KIND_RULES[kind].unit === "hours" ? hours : minutes;
  return { name, length, discount: discountPercent || null, validMonths, features, badge };
}
