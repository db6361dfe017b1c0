import { redirect } from "@remix-run/node";
import { z } from "zod";
import { startImport } from "~/domain/transfer/import/drafts.server";
import { form } from "./forms.server";

/** Taken on the data page, and again on a preview, for a corrected file. */
export const uploadForm = form(
  z.object({}),
  async (_values, { actor, files }) =>
    redirect(`/admin/data/import/${await startImport(actor, files)}`, 303),
  { acceptsFiles: true, failureText: "Failed to read the file" },
);
