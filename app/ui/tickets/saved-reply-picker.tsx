import type { MouseEvent, ReactNode } from "react";
import type { listSavedReplies } from "~/domain/tickets/saved-replies.server";
import { withSavedReply } from "~/domain/tickets/saved-reply";
import { Button } from "../kit/button";
import { fillFields } from "../kit/drafts";
import { SelectField } from "../kit/field";

export type SavedReplies = Awaited<ReturnType<typeof listSavedReplies>>;

/** Inside the reply form. Script inserts at once; without it, the server sends the form back. */
export function SavedReplyPicker({ replies }: { replies: SavedReplies }): ReactNode {
  function insert(event: MouseEvent<HTMLButtonElement>): void {
    const { form } = event.currentTarget;
    const values = new FormData(form ?? undefined);
    const chosen = replies.find(({ id }) => id === values.get("savedReplyId"));
    if (!form || !chosen) return;
    event.preventDefault();
    fillFields(form, { message: [withSavedReply(String(values.get("message")), chosen.text)] });
    form.querySelector("textarea")?.focus();
  }

  return (
    <div className="flex items-end gap-2">
      <SelectField
        name="savedReplyId"
        label="Saved reply"
        options={replies.map(({ id, title }) => ({ value: id, label: title }))}
        className="flex-1"
      />
      <Button name="intent" value="insert" variant="secondary" onClick={insert}>
        Insert
      </Button>
    </div>
  );
}
