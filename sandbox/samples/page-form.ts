import type { Principal } from "~/domain/access/principal";
import { editPage } from "~/domain/pages/edit.server";
import { openEditor } from "~/domain/pages/panel.server";

/** Sends a page's form as it stands, with some fields changed. Their names leave out `page-`. */
export async function submitPage(
  actor: Principal,
  id: string,
  step: string,
  changes: Record<string, string> = {},
): Promise<string | null> {
  const { revision, values } = await openEditor(actor, id);
  for (const [name, value] of Object.entries(changes)) values[`page-${name}`] = value;
  return editPage({ actor, id, revision, step, values });
}
