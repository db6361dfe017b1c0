/** The parameters of a list. */
import { DateTime } from "luxon";
import { z } from "zod";
import { CLIENT_REFERENCE } from "./input";

export const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 100;
const LIMIT_RULE = `limit must be a whole number from 1 to ${MAX_LIMIT}`;

/** The last record of a page. It has a stamp in a list that is in the order of changes. */
export interface Position {
  id: string;
  stamp?: number;
}

export function cursorAt({ id, stamp }: Position): string {
  return Buffer.from(`${stamp ?? ""}:${id}`).toString("base64url");
}

function readCursor(cursor: string, context: z.RefinementCtx): Position {
  const [, stamp, id] =
    /^(\d{0,16}):([\w-]+)$/.exec(Buffer.from(cursor, "base64url").toString()) ?? [];
  if (id) return { id, stamp: stamp ? Number(stamp) : undefined };
  context.addIssue({ code: "custom", message: "cursor must be the `next` of an earlier page" });
  return z.NEVER;
}

const DAY_OR_ZONED_INSTANT = /^\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d(:?\d\d)?))?$/;

function readInstant(typed: string, context: z.RefinementCtx): Date {
  // A plus that was not escaped arrives as a space.
  const text = typed.trim().replace(" ", "+");
  const instant = DateTime.fromISO(text, { zone: "utc" });
  if (DAY_OR_ZONED_INSTANT.test(text) && instant.isValid) return instant.toJSDate();
  context.addIssue({
    code: "custom",
    message:
      "changedSince must be a day, or an instant with its zone, such as 2027-03-12T09:30:00Z",
  });
  return z.NEVER;
}

export interface ListQuery {
  limit?: number;
  cursor?: Position;
  changedSince?: Date;
  client?: string;
}

type ListQuerySchema = z.ZodType<ListQuery, z.ZodTypeDef, unknown>;

export function listQuery({ byClient }: { byClient: boolean }): ListQuerySchema {
  const paging = z.strictObject({
    limit: z.coerce
      .number({ message: LIMIT_RULE })
      .int(LIMIT_RULE)
      .min(1, LIMIT_RULE)
      .max(MAX_LIMIT, LIMIT_RULE)
      .optional()
      .describe(`The most records in a page: ${DEFAULT_LIMIT} by default.`),
    cursor: z
      .string()
      .transform(readCursor)
      .optional()
      .describe("The `next` of the page before. Send the same filters with it."),
    changedSince: z
      .string()
      .transform(readInstant)
      .optional()
      .describe(
        "Only what changed at or after this instant, or the start of this day in UTC. The list then runs from the oldest change to the newest.",
      ),
  });
  if (!byClient) return paging;
  return paging.extend({ client: z.string().optional().describe(CLIENT_REFERENCE) });
}
