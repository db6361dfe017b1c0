/** The forms of the catalogue's tab of discount codes. */
import { z } from "zod";
import { lineField } from "~/domain/basics/fields";
import { idsOf, type NamedService } from "~/domain/catalog/services";
import { serviceName, soldServices } from "~/domain/catalog/store.server";
import { codeTerms } from "~/domain/discounts/code";
import { type CodeUses, listUses } from "~/domain/discounts/lists.server";
import { addCode, editCode, readCode, setCodeArchived } from "~/domain/discounts/manage.server";
import { CODES_TAB } from "~/domain/discounts/names";
import { codeSchema, typedCode } from "~/domain/discounts/schema.server";
import { onlyEdits } from "../request/edits.server";
import { form, type FormHandler, handleForm } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import type { SavedValues } from "../shared/saved-values";
import { pageParam, withQuery } from "../shared/urls";

/** Stands in the address for the code that is being added. */
const NEW = "new";

/** The list's address, on the page that `url` came from. */
function listPath(url: URL): string {
  return withQuery("/admin/catalog", { kind: CODES_TAB, page: url.searchParams.get("page") });
}

/** The buttons in the rows of the list. */
export function codeRowForms(
  url: URL,
): Record<"archiveCode" | "restoreCode", FormHandler<Response>> {
  const button = (isArchived: boolean, message: string): FormHandler<Response> =>
    form(z.object({ id: lineField("Row") }), async ({ id }, { actor }) => {
      await setCodeArchived(actor, id, isArchived);
      return redirectWithSuccess(listPath(url), message);
    });
  return {
    archiveCode: button(true, "Archived. Orders already placed keep their discount."),
    restoreCode: button(false, "Restored. Its dates and limits apply as before."),
  };
}

export interface CodeForm {
  /** Null for a new one. */
  saved: SavedValues | null;
  /** Those to tick. None where there is no choice to make. */
  services: NamedService[];
  closeTo: string;
}

export interface UsesDialog extends CodeUses {
  closeTo: string;
}

function serviceChoices(ticked: string[] | null): NamedService[] {
  const ids = [...new Set([...idsOf(soldServices()), ...(ticked ?? [])])];
  if (ids.length < 2 && !ticked) return [];
  return ids.map((id) => ({ id, name: serviceName(id) }));
}

async function loadCodeForm({ actor, param, url }: Visit): Promise<CodeForm> {
  const id = param("codeId");
  const terms = id === NEW ? null : codeTerms(await readCode(actor, id));
  const services = serviceChoices(terms?.services ?? null);
  return { saved: terms && typedCode(terms, idsOf(services)), services, closeTo: listPath(url) };
}

/** With `uses` in the address, that page of the code's uses. Otherwise its form. */
export async function loadCodeDialog(visit: Visit): Promise<CodeForm | UsesDialog> {
  const { actor, param, url } = visit;
  if (!url.searchParams.has("uses")) return loadCodeForm(visit);
  const uses = await listUses(actor, param("codeId"), pageParam(url, "uses"));
  return { ...uses, closeTo: listPath(url) };
}

export async function handleCodeDialog(visit: Visit): Promise<Response> {
  const { saved, closeTo } = await loadCodeForm(visit);
  if (!saved) {
    return handleForm(visit, codeSchema, async (terms, { actor }) => {
      await addCode(actor, terms);
      return redirectWithSuccess(closeTo, `${terms.code} added.`);
    });
  }
  return handleForm(
    visit,
    onlyEdits(codeSchema, () => saved),
    async (terms, { actor }) => {
      await editCode(actor, visit.param("codeId"), terms);
      return redirectWithSuccess(closeTo, "Saved. Orders already placed keep their discount.");
    },
  );
}
