import { redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { startHistoryImport } from "~/domain/transfer/history/drafts.server";
import type { Draft, DraftStore } from "~/domain/transfer/import/draft-store.server";
import { startImport } from "~/domain/transfer/import/drafts.server";
import { form } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithToast } from "../request/toast.server";

const UPLOAD = { acceptsFiles: true, failureText: "Failed to read the file" };

export function redirectToPreview(draftId: string): TypedResponse<never> {
  return redirect(`/admin/data/import/${draftId}`, 303);
}

/** Taken on the data page, and again on a preview, for a corrected file. */
export const uploadForm = form(
  z.object({}),
  async (_values, { actor, files }) => redirectToPreview(await startImport(actor, files)),
  UPLOAD,
);

export function redirectToHistory(draftId: string): TypedResponse<never> {
  return redirect(`/admin/data/history/${draftId}`, 303);
}

export const historyUploadForm = form(
  z.object({}),
  async (_values, { actor, files }) => redirectToHistory(await startHistoryImport(actor, files)),
  UPLOAD,
);

export async function requireDraft<File>(
  { actor, param }: Visit,
  store: DraftStore<File>,
): Promise<Draft<File>> {
  const draft = store.find(actor, param("draftId"));
  if (draft) return draft;
  throw await redirectWithToast("/admin/data", {
    title: "Preview Expired",
    description: "Please upload the file again.",
    tone: "error",
  });
}
