/** The starting texts name sizes and kinds of product. These follow the catalogue as it changes. */
import { formatCount } from "~/domain/basics/format";
import {
  productsOf,
  SESSION_TYPES,
  type SessionType,
  typesAmong,
} from "~/domain/catalog/selection";
import { shopServices, soldProducts } from "~/domain/catalog/store.server";

const IN_WORDS: Record<number, string> = {
  15: "fifteen minutes",
  30: "half an hour",
  60: "an hour",
  300: "five hours",
  2400: "forty hours",
};

function sizeOf(minutes: number): string {
  const inFigures =
    minutes % 60 === 0 ? formatCount(minutes / 60, "hour") : formatCount(minutes, "minute");
  return IN_WORDS[minutes] ?? inFigures;
}

function wayToBuy(type: SessionType): string {
  if (type !== "packages") return type === "minutes" ? "by the minute" : "by the hour";
  const isDiscounted = productsOf(type, soldProducts()).some(
    ({ discountPercent }) => discountPercent > 0,
  );
  return isDiscounted ? "in a discounted package" : "in a package";
}

/** Each phrase of the starting texts, and what is true in its place. */
function truePhrases(): [claim: string, truth: string][] {
  const products = shopServices().length > 0 ? soldProducts() : [];
  const sizes = SESSION_TYPES.flatMap((type) => productsOf(type, products)).map(
    ({ minutes }) => minutes,
  );
  const ways = typesAmong(products).map(wayToBuy);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const [firstWay = "by arrangement"] = ways;
  const range =
    least === most ? `${sizeOf(least)} at a time` : `${sizeOf(least)} or ${sizeOf(most)}`;
  const shortCall = sizes.includes(30) ? 30 : least;
  return [
    ["Buy fifteen minutes or forty hours. ", sizes.length > 0 ? `Buy ${range}. ` : ""],
    [
      "an expert for half an hour",
      sizes.length > 0 ? `an expert for ${sizeOf(shortCall)}` : "an expert",
    ],
    [
      "by the minute, by the hour or in a discounted package",
      ways.length > 1 ? `${ways.slice(0, -1).join(", ")} or ${ways.at(-1)}` : firstWay,
    ],
    ["Expert advice, by the minute", `Expert advice, ${firstWay}`],
    ["expert time by the minute", `expert time ${firstWay}`],
  ];
}

/** A page's copy, with those phrases made true. Whatever the owner has worded anew is left alone. */
export function trueToCatalog<Copy extends object>(copy: Copy): Copy {
  const reword = (json: string, [claim, truth]: [string, string]): string =>
    json.replaceAll(claim, truth);
  return JSON.parse(truePhrases().reduce(reword, JSON.stringify(copy)));
}

/** What leads a buyer from the quick order to the packages. Null unless the largest cost less than it. */
export function packageHint(): string | null {
  const packages = shopServices().length > 0 ? productsOf("packages", soldProducts()) : [];
  const quick = soldProducts().filter(({ kind }) => kind === "quick");
  const toBeat = Math.max(0, ...quick.map(({ discountPercent }) => discountPercent));
  const noCheaper = packages.filter(({ discountPercent }) => discountPercent <= toBeat);
  const sizes = packages
    .map(({ minutes }) => minutes)
    .filter((size) => noCheaper.every(({ minutes }) => minutes < size));
  if (sizes.length === 0) return null;
  return `Packages of ${sizeOf(Math.min(...sizes))} or more cost less by the hour.`;
}
