/** Facts that any text can name in braces, such as `{founded}`, so that each is edited once. */
import { currencyName } from "../basics/currency";
import type { Settings } from "../settings/defaults";
import type { Content } from "./fields";

export type Facts = ReadonlyMap<string, string>;

const PLACEHOLDER = /\{(\w{1,30})\}/g;

const DECADES = new Map([
  ["20", { years: "Twenty years", decades: "Two decades" }],
  ["30", { years: "Thirty years", decades: "Three decades" }],
  ["40", { years: "Forty years", decades: "Four decades" }],
]);

const CALENDLY_NOTE =
  "If you schedule through Calendly, your browser connects to Calendly, which receives the details of that booking.";

export function factsOf(company: Content, settings: Settings): Facts {
  const { site, billing, formats, tax, scheduling, calendly } = settings;
  const own = ["founded", "place", "years", "projects", "responseTime"];
  const years = String(company.years);
  const counted = years && `${years} ${years === "1" ? "year" : "years"}`;
  const taxNote = tax.defaultRateId ? ", before tax, which is shown before you pay" : "";
  return new Map([
    ...own.map((key) => [key, String(company[key])] as const),
    ...Object.entries({
      yearsInWords: DECADES.get(years)?.years ?? counted,
      decades: DECADES.get(years)?.decades ?? counted,
      name: site.name,
      legalName: billing.legalName ?? site.name,
      email: site.email,
      phone: site.phone,
      currency: currencyName(formats.currency) + taxNote,
      noticeHours: String(scheduling.cancellationNoticeHours),
      calendlyNote: calendly.enabled ? CALENDLY_NOTE : "",
    }),
  ]);
}

/** A sentence that needs an empty fact is left out. Braces around anything else stay as typed. */
export function fillIn(text: string, facts: Facts): string {
  if (!text.includes("{")) return text;
  const lacksFact = (sentence: string): boolean =>
    [...sentence.matchAll(PLACEHOLDER)].some(([, name = ""]) => facts.get(name) === "");
  return text
    .split(/(?<=[.!?]) /)
    .filter((sentence) => !lacksFact(sentence))
    .join(" ")
    .replace(PLACEHOLDER, (typed, name: string) => facts.get(name) ?? typed);
}
