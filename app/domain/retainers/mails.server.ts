import type { Retainer, RetainerPeriod, Tx } from "~/platform/db/client.server";
import { readClientLabel } from "../accounts/clients.server";
import { addDays } from "../basics/days";
import { formatDate, formatHours, formatMoney } from "../basics/format";
import { ANY_SERVICE } from "../catalog/services";
import { serviceName } from "../catalog/store.server";
import { mailAgency, mailManagers, mailPayers, type NewMail } from "../mail/outbox.server";
import { CLIENT_RETAINERS_PATH } from "../orders/paths";
import { describePeriod } from "../periods/calendar";
import { comingTerms, describeRollover, type Terms } from "../periods/terms";
import { type PeriodUse, usesOfPeriods } from "../periods/use.server";
import { clientTax } from "../tax/rates.server";
import { overageByPeriod } from "../work/overage.server";
import { retainerPath } from "./standing";

const OPEN_RETAINER = { label: "View your retainer", path: CLIENT_RETAINERS_PATH };

type Fact = [string, string];

function hoursFacts(rows: [label: string, minutes: number, isAlwaysShown?: boolean][]): Fact[] {
  return rows.flatMap(([label, minutes, isAlwaysShown]): Fact[] =>
    minutes > 0 || isAlwaysShown ? [[label, formatHours(minutes)]] : [],
  );
}

function termsFacts(terms: Terms): Fact[] {
  return [
    ["Hours each month", formatHours(terms.minutes)],
    ["Service", serviceName(terms.service ?? ANY_SERVICE)],
    ["Fee each month", formatMoney(terms.feeCents)],
    ["Overage", `${formatMoney(terms.overageRateCents)} an hour`],
  ];
}

/** For a start, a change, a pause or an end. */
export function mailNews(
  tx: Tx,
  { clientId }: Retainer,
  heading: string,
  news: Pick<NewMail, "paragraphs" | "facts">,
): Promise<void> {
  return mailPayers(tx, clientId, { subject: heading, heading, ...news, button: OPEN_RETAINER });
}

export async function mailTerms(
  tx: Tx,
  retainer: Retainer,
  heading: string,
  opening: string,
): Promise<void> {
  const terms = comingTerms(retainer);
  const isTaxed = (await clientTax(tx, retainer.clientId)).rate !== null;
  await mailNews(tx, retainer, heading, {
    paragraphs: [opening, `${describeRollover(terms)}${isTaxed ? " Prices are before tax." : ""}`],
    facts: termsFacts(terms),
  });
}

function whatFollows(retainer: Retainer): string {
  if (retainer.endsOn) return "That was its last period.";
  if (retainer.pausedFromOn) return "The retainer is now paused.";
  return `The new period began on ${formatDate(retainer.renewsOn)}, and its hours are in your balance.`;
}

/** Of the period that ended the day before this renewal. */
export async function mailStatement(tx: Tx, retainer: Retainer): Promise<void> {
  const { id: retainerId, clientId, name, renewsOn } = retainer;
  const periods = await tx.retainerPeriod.findMany({
    where: { retainerId, endsOn: addDays(renewsOn, -1) },
  });
  const [use] = await usesOfPeriods(tx, periods);
  if (!use) return;

  const overageMinutes = (await overageByPeriod(tx, clientId, use)).get(use.orderId) ?? 0;
  await mailPayers(tx, clientId, {
    subject: `Statement for ${name}, ${describePeriod(use)}`,
    heading: `You used ${formatHours(use.usedMinutes + overageMinutes)} in this period`,
    paragraphs: [
      whatFollows(retainer),
      ...(overageMinutes > 0 ? ["Overage is work beyond your hours, and is invoiced."] : []),
    ],
    facts: [
      ["Retainer", name],
      ["Period", describePeriod(use)],
      ...hoursFacts([
        ["Carried in", use.carriedInMinutes],
        ["Included", use.includedMinutes, true],
        ["Used", use.usedMinutes, true],
        ["Expired", use.expiredMinutes],
        ["Carried over", use.leftMinutes, true],
        ["Overage", overageMinutes],
      ]),
    ],
    button: {
      label: "See every entry",
      path: `/consultant/hours?${new URLSearchParams({ from: use.startsOn, to: use.endsOn })}`,
    },
  });
}

export async function mailUse(
  tx: Tx,
  period: RetainerPeriod & { retainer: Retainer },
  use: PeriodUse,
  percent: number,
): Promise<void> {
  const { id, clientId, name } = period.retainer;
  const heading =
    percent === 100
      ? `All of the hours of ${name} are used`
      : `${percent}% of the hours of ${name} are used`;
  const rate = `${formatMoney(period.overageRateCents)} an hour`;
  const mail = {
    subject: heading,
    heading,
    paragraphs: [
      `Work can go on. Whatever no other hours cover is billed after this period, at ${rate}.`,
    ],
  };
  const facts: Fact[] = [
    ["Period", describePeriod(use)],
    ...hoursFacts([
      ["Used", use.usedMinutes, true],
      ["Left", use.leftMinutes, true],
      ["Of that, booked", use.bookedMinutes],
    ]),
  ];
  await mailManagers(tx, clientId, { ...mail, facts, button: OPEN_RETAINER });
  await mailAgency(tx, {
    ...mail,
    facts: [["Client", (await readClientLabel(tx, clientId)).name], ...facts],
    button: { label: "Open the retainer", path: retainerPath(id) },
  });
}

/** Staff hear of what a client has decided. */
export async function tellAgency(
  tx: Tx,
  retainer: Retainer,
  heading: string,
  news: string,
): Promise<void> {
  await mailAgency(tx, {
    subject: heading,
    heading,
    paragraphs: [news],
    facts: [["Client", (await readClientLabel(tx, retainer.clientId)).name]],
    button: { label: "Open the retainer", path: retainerPath(retainer.id) },
  });
}
