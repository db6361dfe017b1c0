import { now } from "~/platform/clock";
import type { Prisma } from "~/platform/db/client.server";

/** The intro calls that are booked, and not yet over. */
export function callsToCome(): Prisma.IntroCallWhereInput {
  return { status: "booked", endsAt: { gt: now() } };
}
