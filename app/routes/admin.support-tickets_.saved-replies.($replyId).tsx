import { json } from "@remix-run/node";
import { useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import {
  deleteSavedReply,
  listSavedReplies,
  readSavedReply,
  saveReply,
} from "~/domain/tickets/saved-replies.server";
import { SAVED_REPLIES_PATH } from "~/domain/tickets/saved-reply";
import { savedReplySchema } from "~/domain/tickets/schemas";
import { SavedRepliesPage } from "~/ui/tickets/saved-replies-page";
import { onlyEdits } from "~/web/request/edits.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";

export const meta = privateMeta("Saved Replies");

export const loader = guard("staff:tickets.handle", async ({ actor, param }) =>
  json({
    replies: await listSavedReplies(actor),
    edited: param("replyId") ? await readSavedReply(actor, param("replyId")) : null,
  }),
);

export const action = guard("staff:tickets.handle", (visit) => {
  const id = visit.param("replyId");
  return handleForms(visit, {
    add: form(savedReplySchema, async (values, { actor }) => {
      await saveReply(actor, values);
      return redirectWithSuccess(SAVED_REPLIES_PATH, "The reply was saved.");
    }),
    change: form(
      onlyEdits(savedReplySchema, () => readSavedReply(visit.actor, id)),
      async (values, { actor }) => {
        await saveReply(actor, { ...values, id });
        return redirectWithSuccess(SAVED_REPLIES_PATH, "The reply was saved.");
      },
    ),
    delete: form(z.unknown(), async (_values, { actor }) => {
      await deleteSavedReply(actor, id);
      return redirectWithSuccess(SAVED_REPLIES_PATH, "The saved reply was deleted.");
    }),
  });
});

export default function SavedReplies(): ReactNode {
  return <SavedRepliesPage {...useLoaderData<typeof loader>()} />;
}
