/** Two retainers in their fourth month: one rolls its hours over, and the other runs into overage. */
import { DateTime } from "luxon";
import { chargeCards } from "~/domain/cards/charge.server";
import { expireDueLots } from "~/domain/ledger/expiry.server";
import { markOrderPaid } from "~/domain/payments/record-payment.server";
import { renewRetainers } from "~/domain/retainers/renew.server";
import { businessDate } from "~/domain/settings/books.server";
import { settings } from "~/domain/settings/store.server";
import { addWork } from "~/domain/work/enter.server";
import { db } from "~/platform/db/client.server";
import { saveCard } from "../../sandbox/samples/cards";
import { makeRetainer } from "../../sandbox/samples/retainers";
import type { Cast, ClientName } from "./cast";
import type { Happening } from "./timeline";

const PERIODS = 4;

interface Story {
  client: ClientName;
  terms: Parameters<typeof makeRetainer>[1] & { service: string };
  /** The hours worked in each period, and what on. */
  months: [hours: number, note: string][];
}

const ROLLOVER: Story = {
  client: "client",
  terms: {
    name: "CRM Care",
    service: "crm-solutions",
    rolloverMonths: 1,
    rolloverCapMinutes: 8 * 60,
  },
  months: [
    [6, "Tidied the dealer records"],
    [7, "Built the reorder reminders"],
    [8, "Connected the returns form"],
    [3, "Reviewed the sales stages"],
  ],
};

const OVERAGE: Story = {
  client: "bakery",
  terms: {
    name: "Forecast Support",
    service: "ai-integration",
    minutes: 5 * 60,
    feeCents: 90_000,
    overageRateCents: 22_000,
  },
  months: [
    [4.5, "Tuned the weekend forecast"],
    [7, "Added the holiday calendar"],
    [5, "Retrained on the second shop"],
    [6.5, "Worked out the waste report"],
  ],
};

/** Days after the start of a period. The latest began twelve days ago. */
function during(period: number, days: number, hour: number): Date {
  const start = DateTime.now()
    .setZone(settings().site.timeZone)
    .minus({ days: 12 })
    .minus({ months: PERIODS - 1 });
  return start.plus({ months: period }).plus({ days }).set({ hour, minute: 0 }).toJSDate();
}

function story(cast: Cast, { client, terms, months }: Story): Happening[] {
  const { admin: actor, consultant } = cast;
  let retainerId = "";

  async function payByTransfer(): Promise<void> {
    const order = await db.order.findFirst({ where: { retainerId, status: "open" } });
    if (order) await markOrderPaid({ actor, orderId: order.id });
  }

  const logWork = (hours: number, note: string): Promise<unknown> =>
    addWork({
      actor: consultant,
      client: cast[client].email,
      service: terms.service,
      projectId: null,
      date: businessDate(),
      minutes: hours * 60,
      note,
      isNotCharged: false,
    });

  return [
    {
      at: during(0, 0, 9),
      happen: async () => (retainerId = await makeRetainer(cast[client], { ...terms, actor })),
    },
    ...months.flatMap(([hours, note], period) => [
      { at: during(period, 4, 11), happen: payByTransfer },
      { at: during(period, 8, 17), happen: () => logWork(hours, note) },
    ]),
  ];
}

async function runJobs(): Promise<void> {
  await expireDueLots();
  await renewRetainers();
  await chargeCards();
}

export function retainers(cast: Cast): Happening[] {
  return [
    ...story(cast, ROLLOVER),
    ...story(cast, OVERAGE),
    { at: during(0, 5, 10), happen: () => saveCard(cast.stripe, cast[ROLLOVER.client]) },
    ...Array.from({ length: PERIODS }, (_, period) => ({
      at: during(period, 0, 1),
      happen: runJobs,
    })),
  ];
}
