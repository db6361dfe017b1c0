import { redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { startImport } from "~/domain/transfer/import/drafts.server";
import { form } from "../request/forms.server";

export function redirectToPreview(draftId: string): TypedResponse<never> {
  return redirect(`/admin/data/import/${draftId}`, 303);
}

/** Taken on the data page, and again on a preview, for a corrected file. */
export const uploadForm = form(
  z.object({}),
  async (_values, { actor, files }) => redirectToPreview(await startImport(actor, files)),
  { acceptsFiles: true, failureText: "Failed to read the file" },
);
