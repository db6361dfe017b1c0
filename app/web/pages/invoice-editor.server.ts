import { json, redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { DomainError } from "~/domain/basics/errors";
import type { ClientChoices } from "~/domain/clients/choices.server";
import { type Editor, isIssued, openEditor } from "~/domain/invoice-editor/editor.server";
import { ratesForForm, saveInvoice, StaleDraft } from "~/domain/invoice-editor/save.server";
import { invoiceSchema } from "~/domain/invoice-editor/schema.server";
import { blankLine, fieldsOf, kindNamed, rowsIn } from "~/domain/invoice-editor/typed-lines";
import { deleteDraft } from "~/domain/orders/drafts.server";
import { adminOrderPath, invoiceEditorPath } from "~/domain/orders/paths";
import { isMailConfigured } from "~/platform/smtp.server";
import type { SubmittedForm } from "../request/body.server";
import { form, type FormHandler, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import type { FormFailure, FormValues } from "../shared/messages";
import { CHANGED_ELSEWHERE, parseSaved, SAVED_FIELD } from "../shared/saved-values";
import { loadClientChoices } from "./client-picker.server";

const INVOICES = "/admin/payments";
const FORM = "invoice";

export type EditorPage =
  | { issuedId: string }
  /** `choices` is set until there is a client. */
  | { editor: Editor; choices: ClientChoices | null };

/** Undefined for a new invoice. */
function draftIn({ param }: Visit): string | undefined {
  return param("orderId") === "new" ? undefined : param("orderId");
}

export async function loadEditor(visit: Visit): Promise<TypedResponse<EditorPage>> {
  const { actor, url } = visit;
  const orderId = draftIn(visit);
  if (orderId === "") return redirect(INVOICES);
  if (orderId && (await isIssued(actor, orderId))) return json({ issuedId: orderId });
  const [client, from] = [url.searchParams.get("client"), url.searchParams.get("from")];
  // A search, even an empty one, asks for another client than the duplicated invoice's.
  const isChoosing = !orderId && url.searchParams.has("find") && !client;
  const editor = await openEditor(actor, { orderId, client, from });
  return json({
    editor,
    choices: isChoosing || !editor.client ? await loadClientChoices(visit) : null,
  });
}

export function redirectAfterIssue(orderId: string, number: string): Promise<TypedResponse<never>> {
  const mail = isMailConfigured() ? "" : " Its mail waits until SMTP_URL is set.";
  return redirectWithSuccess(adminOrderPath(orderId), `Invoice ${number} is issued.${mail}`);
}

/** Adds or removes a line for a browser without script. Nothing is checked or saved. */
function rearrange({ change, ...values }: FormValues): TypedResponse<FormFailure> {
  const [verb, what] = String(change).split(" ");
  const kind = kindNamed(what);
  const slot = (rowsIn(values).at(-1)?.slot ?? -1) + 1;
  const kept = Object.entries(values).filter(
    ([name]) => verb !== "remove" || !name.startsWith(`lines[${what}]`),
  );
  const line =
    verb === "add" && kind && fieldsOf(slot, blankLine(kind, String(values.usualTax ?? "")));
  const repopulateFields = {
    ...Object.fromEntries(kept),
    ...(line && { ...line, added: String(slot) }),
  };
  return json({ formId: FORM, fieldErrors: {}, repopulateFields });
}

/** A post of the editor, for an invoice or a quote. */
export interface EditorPost {
  values: FormValues;
  sender: "person" | "program";
  /** What the editor was opened with. A program's post does not say. */
  version: string | undefined;
}

/** The schema depends on the client, whose rates price the hours that have none. */
export function editorForm(
  handlerFor: (visit: Visit, post: EditorPost) => Promise<FormHandler<Response>>,
): FormHandler<Response> {
  async function run(visit: Visit, submitted: SubmittedForm): Promise<Response> {
    const { values } = submitted;
    if (values.change) return rearrange(values);
    const opened = parseSaved(values[SAVED_FIELD]);
    const handler = await handlerFor(visit, {
      values,
      sender: values.formKey ? "person" : "program",
      version: opened ? String(opened.version) : undefined,
    });
    // A program's post names no form, and its faults must show in this one all the same.
    return handler.run(visit, { ...submitted, values: { ...values, _form: FORM } });
  }
  return { options: {}, run };
}

export function explainIfStale(error: unknown): never {
  if (!(error instanceof StaleDraft)) throw error;
  const message = `${CHANGED_ELSEWHERE} since you opened it. Reload the page to see that version, or save again to replace it with yours.`;
  throw new DomainError(message, { field: "version" });
}

function saving(intent: "draft" | "review" | "issue"): FormHandler<Response> {
  return editorForm(async (visit, { values, sender, version }) => {
    const orderId = draftIn(visit) || undefined;
    const rates = await ratesForForm(visit.actor, { orderId, client: String(values.client ?? "") });
    // An unticked box sends nothing, but so does a program that means to leave it alone.
    const unticked = version === undefined ? undefined : false;
    return form(invoiceSchema(rates, sender), async (typed, { actor }) => {
      const saved = await saveInvoice({
        actor,
        orderId,
        from: visit.url.searchParams.get("from"),
        form: {
          ...typed,
          hasTimesheet: typed.hasTimesheet ?? unticked,
          countsTowardQuote: typed.countsTowardQuote ?? unticked,
        },
        intent: intent === "issue" ? intent : "draft",
        version,
      }).catch(explainIfStale);
      if (saved.number) return redirectAfterIssue(saved.orderId, saved.number);
      if (intent === "review") return redirect(`${invoiceEditorPath(saved.orderId)}/issue`, 303);
      return redirectWithSuccess(
        invoiceEditorPath(saved.orderId),
        "Draft saved. It has not been sent.",
      );
    });
  });
}

export function handleEditor(visit: Visit): Promise<Response> {
  return handleForms(visit, {
    draft: saving("draft"),
    review: saving("review"),
    issue: saving("issue"),
    delete: form(z.object({}), async (_values, { actor }) => {
      try {
        await deleteDraft({ actor, orderId: visit.param("orderId") });
      } catch (error) {
        if (!(error instanceof DomainError) || error.code !== "not_found") throw error;
        return redirectWithSuccess(INVOICES, "That draft is already gone.");
      }
      return redirectWithSuccess(INVOICES, "Draft deleted.");
    }),
  });
}
