import { type ReactNode, useEffect, useRef, useState } from "react";
import type { AdminSession } from "~/domain/reports/sessions/admin-list.server";
import type { Toast } from "~/web/shared/messages";
import { sendInBackground } from "../../connection/send-in-background";
import { TextArea } from "../../kit/field";
import { useToaster } from "../../kit/toast";

const NOTE_DELAYED: Toast = {
  title: "Work Note Not Saved Yet",
  description: "Keep this tab open. It will be sent once you are connected and signed in.",
  tone: "error",
};

function noteRefused(note: string): Toast {
  const description = `The session was changed elsewhere. Use Edit to add what you typed: ${note}`;
  return { title: "Work Note Not Saved", description, tone: "error" };
}

/** The card can vanish in mid-sentence, as when the time runs out, so it saves as it goes. */
export function WorkNote({ session }: { session: AdminSession }): ReactNode {
  const { show } = useToaster();
  const saved = session.note ?? "";
  const lastSaved = useRef(saved);
  const unsaved = useRef<string | null>(null);
  // Until it is edited here, and once that is saved, it follows what other tabs write.
  const [editedFrom, setEditedFrom] = useState<string>();

  useEffect(() => {
    lastSaved.current = saved;
    if (unsaved.current?.normalize().trim() !== saved) return;
    unsaved.current = null;
    setEditedFrom(undefined);
  }, [saved]);

  useEffect(() => {
    async function save(): Promise<void> {
      const note = unsaved.current;
      if (note === null) return;
      unsaved.current = null;
      const values = { note, shownNote: lastSaved.current };
      const url = `/admin/sessions/${session.id}/note`;
      const isSaved = await sendInBackground(url, values, () => show(NOTE_DELAYED));
      if (!isSaved && note) show(noteRefused(note));
    }
    window.addEventListener("pagehide", save);
    return () => {
      window.removeEventListener("pagehide", save);
      void save();
    };
  }, [session.id, show]);

  return (
    <>
      {editedFrom === undefined && <input type="hidden" name="shownNote" value={saved} />}
      <TextArea
        key={editedFrom ?? saved}
        name="note"
        label="Work Note (optional)"
        hint="The client sees it on their statement."
        defaultValue={saved}
        onChange={(event) => {
          unsaved.current = event.target.value;
          setEditedFrom(editedFrom ?? saved);
        }}
      />
    </>
  );
}
