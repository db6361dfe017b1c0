import { z } from "zod";
import { workNoteField } from "~/domain/sessions/fields";
import { keepWorkNote } from "~/domain/sessions/work-note.server";
import { handleForm } from "~/web/forms.server";
import { guard } from "~/web/gate.server";

export const action = guard("admin", (visit) =>
  handleForm(visit, z.object({ note: workNoteField }), async ({ note }, { actor }) => {
    await keepWorkNote({ actor, sessionId: visit.param("sessionId"), note });
    return new Response(null, { status: 204 });
  }),
);
