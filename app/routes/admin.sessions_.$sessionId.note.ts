import { z } from "zod";
import { optionalWorkNoteField } from "~/domain/sessions/fields";
import { keepWorkNote } from "~/domain/sessions/work-note.server";
import { handleForm } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";

const schema = z.object({
  note: optionalWorkNoteField.optional(),
  shownNote: optionalWorkNoteField.optional(),
});

export const action = guard("staff:sessions.run", (visit) =>
  handleForm(visit, schema, async (notes, { actor }) => {
    await keepWorkNote({ actor, sessionId: visit.param("sessionId"), ...notes });
    return new Response(null, { status: 204 });
  }),
);
