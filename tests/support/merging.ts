import { SYSTEM } from "~/domain/access/principal";
import { previewMerge } from "~/domain/clients/merge-plan.server";
import { mergeClients } from "~/domain/clients/merge.server";
import type { ClientRole } from "~/platform/db/client.server";

/** Previews a merge and confirms it. */
export async function mergeInto(
  clientId: string,
  intoId: string,
  managersBecome: ClientRole = "member",
): Promise<void> {
  const merge = { actor: SYSTEM, clientId, intoId };
  await mergeClients({ ...merge, managersBecome, version: (await previewMerge(merge)).version });
}
