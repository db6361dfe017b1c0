import { type ReactNode, useState } from "react";
import type { FormValues } from "~/web/shared/messages";
import {
  CHANGED_ELSEWHERE,
  parseSaved,
  SAVED_FIELD,
  type SavedValues,
} from "~/web/shared/saved-values";
import type { Draft } from "./drafts";
import { Form, type FormProps } from "./form";
import { useFormState } from "./form-state";

/** As a browser would post them: an unticked box sends nothing. */
function asFormValues(saved: SavedValues): FormValues {
  const sent = Object.entries(saved).filter(([, value]) => value !== false);
  return Object.fromEntries(sent.map(([name, value]) => [name, String(value ?? "")]));
}

/** Restored text was typed over the record as it was then, which may have changed since. */
function startOf(draft: Draft | undefined): SavedValues {
  const start = Object.entries(parseSaved(draft?.start) ?? {});
  return Object.fromEntries(start.filter(([name]) => draft && name in draft.fields));
}

/** Posts what the fields started from, by which the server tells what was edited. */
function StartingPoint({ start, saved }: { start: string; saved: SavedValues }): ReactNode {
  const { values, fieldErrors, restored } = useFormState();
  const seen = parseSaved(values?.[SAVED_FIELD]) ?? { ...parseSaved(start), ...startOf(restored) };
  for (const [name, error] of Object.entries(fieldErrors)) {
    // The error has shown the newer value, so saving again replaces it knowingly.
    if (error.startsWith(CHANGED_ELSEWHERE)) seen[name] = saved[name] ?? null;
  }
  return <input type="hidden" name={SAVED_FIELD} value={JSON.stringify(seen)} />;
}

interface EditFormProps extends Omit<FormProps, "defaults" | "onInput" | "onSuccess"> {
  /** The record, by field name. The fields start from it, and need no default of their own. */
  saved: SavedValues;
}

/**
 * A form that edits a whole record, for an action whose schema is wrapped in `onlyEdits`. It
 * follows changes made elsewhere until somebody edits it.
 */
export function EditForm({ saved, children, ...form }: EditFormProps): ReactNode {
  const latest = JSON.stringify(saved);
  const [editedFrom, setEditedFrom] = useState<SavedValues>();
  const [saveCount, setSaveCount] = useState(0);
  const start = editedFrom ? JSON.stringify(editedFrom) : latest;

  function startAfresh(): void {
    setEditedFrom(undefined);
    setSaveCount(saveCount + 1);
  }

  return (
    <Form
      {...form}
      key={saveCount + start}
      defaults={asFormValues(editedFrom ?? saved)}
      onInput={() => setEditedFrom(editedFrom ?? saved)}
      onSuccess={startAfresh}
    >
      <StartingPoint start={start} saved={saved} />
      {children}
    </Form>
  );
}
