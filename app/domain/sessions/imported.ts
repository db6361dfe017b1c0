import type { Prisma } from "~/platform/db/client.server";

/**
 * History from another tool is archived from the start, which keeps it out of the lists of sessions.
 * Whatever also reads archived sessions leaves it out with this: nobody deleted it, it has no
 * minutes to move, and its notes were not written for the client.
 */
export const NOT_IMPORTED = {
  kind: { not: "imported" },
} satisfies Prisma.ConsultingSessionWhereInput;
