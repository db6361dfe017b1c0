import { asPerson, type Principal } from "~/domain/access/principal";
import { FIRST_CALENDAR_ID } from "~/domain/accounts/staff.server";
import { bookSession } from "~/domain/scheduling/book.server";
import { startTimer, stopTimer } from "~/domain/sessions/timer-steps.server";
import { MINUTE_MS } from "~/platform/clock";
import type { User } from "~/platform/db/client.server";
import { buy } from "../../sandbox/samples/factories";
import type { Cast, ClientName } from "./cast";
import { type Happening, workday } from "./timeline";

type Purchase = [daysAgo: number, ClientName, string, product: string, sessionCount: number];

const PURCHASES: Purchase[] = [
  [325, "client", "web-development", "package-starter", 5],
  [295, "bakery", "web-development", "hours-4", 4],
  [262, "clinic", "crm-solutions", "package-starter", 3],
  [232, "client", "ai-integration", "hours-3", 3],
  [201, "depot", "ai-integration", "package-starter", 3],
  [196, "gallery", "web-development", "hours-2", 2],
  [170, "clinic", "business-strategy", "hours-4", 2],
  [165, "bakery", "crm-solutions", "hours-2", 1],
  [140, "client", "web-development", "package-professional", 7],
  [110, "depot", "crm-solutions", "package-starter", 2],
  [104, "gallery", "business-strategy", "hours-3", 2],
  [78, "client", "ai-integration", "package-starter", 3],
  [72, "bakery", "web-development", "package-starter", 2],
  [48, "clinic", "crm-solutions", "package-professional", 2],
  [42, "client", "business-strategy", "hours-2", 1],
  [12, "depot", "ai-integration", "package-professional", 0],
  [6, "gallery", "web-development", "hours-4", 0],
];

const NOTES: Record<string, string[]> = {
  "web-development": [
    "Mapped the checkout and found two dead ends",
    "Cut the product page's load time",
    "Reviewed the new navigation",
    "Set up redirects for the old addresses",
  ],
  "ai-integration": ["Chose the data for a demand forecast", "Compared two models on last quarter"],
  "crm-solutions": ["Merged duplicate contacts", "Automated the follow-up reminders"],
  "business-strategy": ["Worked through next year's pricing", "Ranked the roadmap by payback"],
};

const MINUTES_USED = [52, 38, 57, 45, 59];
const DAYS_BETWEEN_SESSIONS = 19;
/** Each client has an hour of their own, so that no two bookings meet. */
const HOURS: Record<ClientName, number> = {
  client: 10,
  bakery: 11,
  clinic: 13,
  depot: 14,
  gallery: 15,
};

interface Booking {
  actor?: Principal;
  /** A calendar's id. */
  consultant?: string;
}

export function book(
  client: User,
  service: string,
  minutes: number,
  startsAt: Date,
  { actor = asPerson(client), consultant = FIRST_CALENDAR_ID }: Booking = {},
): Promise<string> {
  const purse = { clientId: client.clientId, service, isTest: false };
  return bookSession({ actor, ...purse, minutes, startsAt, consultant });
}

function session(cast: Cast, [daysAgo, name, service]: Purchase, index: number): Happening[] {
  const day = -daysAgo + 10 + index * DAYS_BETWEEN_SESSIONS;
  const startsAt = workday(day, HOURS[name]);
  const usedMinutes = MINUTES_USED[(daysAgo + index) % MINUTES_USED.length] ?? 0;
  const notes = NOTES[service] ?? [];
  const note = notes[index % notes.length];
  const step = { actor: cast.admin, sessionId: "" };
  return [
    {
      at: workday(day - 4, 12),
      happen: async () => (step.sessionId = await book(cast[name], service, 60, startsAt)),
    },
    { at: startsAt, happen: () => startTimer(step) },
    {
      at: new Date(startsAt.getTime() + usedMinutes * MINUTE_MS),
      happen: () => stopTimer({ ...step, note }),
    },
  ];
}

/** Purchases through the Stripe stand-in, and the sessions that spent them. */
export function pastYear(cast: Cast): Happening[] {
  return PURCHASES.flatMap((purchase) => {
    const [daysAgo, name, service, product, sessionCount] = purchase;
    const sessions = Array.from({ length: sessionCount }, (_, index) =>
      session(cast, purchase, index),
    );
    const happen = (): Promise<unknown> =>
      buy(cast[name], product, { service, stripe: cast.stripe });
    return [{ at: workday(-daysAgo, 9), happen }, ...sessions.flat()];
  });
}
