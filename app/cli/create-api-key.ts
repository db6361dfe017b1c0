import { COMMAND_LINE } from "~/domain/access/principal";
import { createApiKey, newKeySchema } from "~/domain/api/keys.server";
import { DomainError } from "~/domain/basics/errors";
import { closeData, openData } from "~/domain/system/open-data.server";
import { log } from "~/platform/log.server";

export async function printNewKey(
  name: string,
  options: { role: string; staff?: string },
): Promise<void> {
  const parsed = newKeySchema.safeParse({ name, ...options });
  if (!parsed.success) throw new DomainError(String(parsed.error.issues[0]?.message));
  // The log shares standard output with the key, which a script takes whole.
  log.level = "silent";
  await openData();
  console.log(await createApiKey({ actor: COMMAND_LINE, ...parsed.data }).finally(closeData));
}
