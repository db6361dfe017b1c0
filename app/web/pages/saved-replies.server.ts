import { json, type TypedResponse } from "@remix-run/node";
import { found } from "~/domain/basics/errors";
import { savedRepliesFor } from "~/domain/tickets/saved-replies.server";
import { withSavedReply } from "~/domain/tickets/saved-reply";
import { insertionSchema } from "~/domain/tickets/schemas";
import { FILES_DROPPED, form, type FormHandler } from "../request/forms.server";
import type { FormFailure } from "../shared/messages";

/** Without script, the reply form comes back unsent, with the saved text after what was typed. */
export function insertSavedReplyForm(ticketId: string): FormHandler<TypedResponse<FormFailure>> {
  return form(
    insertionSchema,
    async ({ savedReplyId, message }, { actor, files }) => {
      const replies = await savedRepliesFor(actor, ticketId);
      const chosen = replies.find(({ id }) => id === savedReplyId);
      const { text } = found(chosen, "saved reply");
      return json<FormFailure>({
        formId: "reply",
        fieldErrors: files.length > 0 ? { files: FILES_DROPPED } : {},
        repopulateFields: { message: withSavedReply(message ?? "", text) },
      });
    },
    { acceptsFiles: true, remindsOfFiles: true },
  );
}
