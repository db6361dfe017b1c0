/** The forms of /admin/pages. */
import { json, redirect } from "@remix-run/node";
import { z } from "zod";
import type { Principal } from "~/domain/access/principal";
import { DomainError } from "~/domain/basics/errors";
import { checkboxField, choiceField, lineField } from "~/domain/basics/fields";
import { storeImage } from "~/domain/images/store.server";
import {
  addPage,
  bringBackStartingPages,
  clearStartingPages,
  deletePage,
  movePage,
  setPageHidden,
} from "~/domain/pages/arrange.server";
import { editPage, RefusedEdit, restorePage } from "~/domain/pages/edit.server";
import { UPLOAD_SUFFIX } from "~/domain/pages/fields";
import type { PageValues } from "~/domain/pages/form";
import { ADDED_KINDS, editorPath, PAGES_PATH } from "~/domain/pages/kinds";
import { openEditor, previewPath } from "~/domain/pages/panel.server";
import type { Upload } from "~/domain/submissions/uploads";
import { form, type FormHandler } from "../request/forms.server";
import { statusOf } from "../request/refusals.server";
import { issueToast, redirectWithSuccess, redirectWithToast } from "../request/toast.server";
import type { FormFailure } from "../shared/messages";

type Forms = Record<string, FormHandler<Response>>;

const revision = z.coerce.number().int().catch(-1);
const pageId = lineField("Page");

const editSchema = z
  .object({ revision, replaces: checkboxField, step: z.string().catch("save") })
  .catchall(z.union([z.string(), z.array(z.string())]));

/** Puts each upload's id into its picture's field. Stored, it outlasts a refusal of the form. */
async function takeUploads(actor: Principal, files: Upload[], values: PageValues): Promise<void> {
  let refusal: unknown;
  for (const upload of files) {
    const { field = "" } = upload;
    if (!field.endsWith(UPLOAD_SUFFIX)) continue;
    try {
      const { id } = await storeImage(actor, { upload, purpose: "picture", field });
      values[field.slice(0, -UPLOAD_SUFFIX.length)] = id;
    } catch (error) {
      refusal ??= error;
    }
  }
  if (refusal) throw refusal;
}

/** As any form's failure, but with a message for each field and the ids of the uploads. */
function refused(error: DomainError, sent: PageValues): Response {
  const { message, field } = error;
  const details =
    error instanceof RefusedEdit
      ? { message, fieldErrors: error.problems, repopulateFields: error.values }
      : {
          ...(field ? { fieldErrors: { [field]: message } } : { message, fieldErrors: {} }),
          repopulateFields: sent,
        };
  const toast = issueToast({ title: "Not Saved", description: message, tone: "error" });
  return json<FormFailure>({ formId: "edit", ...details, toast }, statusOf(error));
}

async function afterEdit(actor: Principal, id: string, step: string): Promise<Response> {
  if (step === "preview") return redirect(await previewPath(actor, id), 303);
  const { isHidden, absence, hasDraft } = await openEditor(actor, id);
  if (step !== "publish") {
    const description = hasDraft
      ? "Visitors see it once you publish it."
      : "It says the same as the published page.";
    return redirectWithToast(editorPath(id), { title: "Draft Saved", description });
  }
  const description = isHidden
    ? "The page stays hidden until you show it."
    : (absence ?? "Visitors see it now.");
  return redirectWithToast(editorPath(id), { title: "Published", description });
}

export function editorForms(id: string): Forms {
  return {
    edit: form(
      editSchema,
      async ({ revision, replaces, step, ...typed }, { actor, files }) => {
        const values = typed as PageValues;
        try {
          await takeUploads(actor, files, values);
          const item = await editPage({ actor, id, revision, replaces, step, values });
          return item
            ? redirect(`${editorPath(id)}#${item}`, 303)
            : await afterEdit(actor, id, step);
        } catch (error) {
          if (!(error instanceof DomainError)) throw error;
          return refused(error, {
            ...values,
            revision: String(revision),
            replaces: replaces ? "on" : "",
          });
        }
      },
      { acceptsFiles: true },
    ),
    restore: form(
      z.object({ revision, source: lineField("Version") }),
      async (values, { actor }) => {
        await restorePage({ actor, id, ...values });
        const { hasDraft } = await openEditor(actor, id);
        const outcome = hasDraft
          ? "That text is now the draft. Visitors see it once you publish it."
          : "The form shows the published text again.";
        return redirectWithSuccess(editorPath(id), outcome);
      },
    ),
    delete: form(z.object({ revision }), async (values, { actor }) => {
      await deletePage({ actor, id, ...values });
      return redirectWithSuccess(PAGES_PATH, "The page was deleted.");
    }),
    show: form(z.object({}), async (_, { actor }) => {
      await setPageHidden({ actor, id, isHidden: false });
      return redirectWithSuccess(editorPath(id), "The page is no longer hidden.");
    }),
  };
}

function visibilityForm(isHidden: boolean): FormHandler<Response> {
  return form(z.object({ id: pageId }), async ({ id }, { actor }) => {
    await setPageHidden({ actor, id, isHidden });
    return redirectWithSuccess(
      `${PAGES_PATH}#row-${id}`,
      isHidden ? "The page is hidden." : "The page is no longer hidden.",
    );
  });
}

export const LIST_FORMS: Forms = {
  add: form(
    z.object({
      kind: choiceField(ADDED_KINDS, "Choose a kind of page"),
      name: lineField("Name", 60),
    }),
    async (values, { actor }) => {
      const id = await addPage({ actor, ...values });
      return redirectWithSuccess(
        editorPath(id),
        "Added as a draft. Visitors see it once you publish it.",
      );
    },
  ),
  hide: visibilityForm(true),
  show: visibilityForm(false),
  move: form(
    z.object({ id: pageId, direction: choiceField(["up", "down"], "Choose up or down") }),
    async (values, { actor }) => {
      await movePage({ actor, ...values });
      return redirectWithSuccess(`${PAGES_PATH}#row-${values.id}`, `Moved ${values.direction}.`);
    },
  ),
  clear: form(z.object({}), async (_, { actor }) => {
    const count = await clearStartingPages(actor);
    return redirectWithSuccess(PAGES_PATH, `Cleared ${count} of the starting pages and groups.`);
  }),
  "bring-back": form(z.object({}), async (_, { actor }) => {
    const count = await bringBackStartingPages(actor);
    return redirectWithSuccess(PAGES_PATH, `Brought back ${count}, hidden until you show them.`);
  }),
};
