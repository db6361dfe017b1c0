/** A time tracker that logs work with a key, and an older key that has been revoked. */
import { newTimeEntry } from "~/domain/api/resources/time.server";
import { checkKey, createApiKey, revokeApiKey } from "~/domain/api/keys.server";
import { db } from "~/platform/db/client.server";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

export function apiUse({ admin: actor, consultant, depot }: Cast): Happening[] {
  async function tryAndRevoke(): Promise<void> {
    await createApiKey({ actor, name: "Spreadsheet trial", role: "bookkeeper" });
    const { id } = await db.apiKey.findFirstOrThrow({ where: { role: "bookkeeper" } });
    await revokeApiKey({ actor, id });
  }

  async function trackTime(): Promise<void> {
    const key = { name: "Time tracker", role: "consultant", staff: consultant.id } as const;
    const checked = await checkKey(await createApiKey({ actor, ...key }));
    if ("refusal" in checked) throw new Error(checked.refusal);
    const work = { service: "web-development", duration: "20m", note: "Checked the export's log" };
    await newTimeEntry.create(checked.actor, { client: depot.email, ...work }, "");
  }

  return [
    { at: workday(-30, 11), happen: tryAndRevoke },
    { at: workday(-2, 16), happen: trackTime },
  ];
}
