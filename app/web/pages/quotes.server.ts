/** The panel's quotes: their list, the editor, the preview and a sent quote's page. */
import { json, redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { DomainError } from "~/domain/basics/errors";
import type { Paged } from "~/domain/basics/paging";
import type { ClientChoices } from "~/domain/clients/choices.server";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { recordAcceptance } from "~/domain/quotes/answer.server";
import { type Billing, billQuote } from "~/domain/quotes/bill.server";
import { deleteDraftQuote } from "~/domain/quotes/delete.server";
import { isSent, type QuoteDetail, quoteDetail } from "~/domain/quotes/detail.server";
import { listQuotes, QUOTE_FILTERS, type QuoteRow } from "~/domain/quotes/list.server";
import { quotePath, QUOTES_PATH } from "~/domain/quotes/quote";
import {
  acceptanceSchema,
  billingSchema,
  depositSchema,
  quoteSchema,
} from "~/domain/quotes/schemas.server";
import {
  endQuote,
  type QuoteReview,
  resendQuote,
  reviewQuote,
  sendQuote,
} from "~/domain/quotes/send.server";
import {
  openQuoteEditor,
  type QuoteEditor,
  type QuoteTarget,
  ratesForQuote,
  saveQuote,
} from "~/domain/quotes/write.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { form, type FormHandler, handleForms } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import { choiceParam, pageParam, searchParam, withQuery } from "../shared/urls";
import { loadClientChoices } from "./client-picker.server";
import { editorForm, explainIfStale } from "./invoice-editor.server";

export type QuotesPage =
  | { name: "list"; list: Paged<QuoteRow> }
  | { name: "choose"; choices: ClientChoices }
  | ({ name: "editor" } & QuoteEditor)
  | { name: "review"; review: QuoteReview }
  | { name: "sent"; quote: QuoteDetail };

function targetOf({ param, url: { searchParams } }: Visit): QuoteTarget {
  if (param("quoteId") !== "new") return { id: param("quoteId") };
  return {
    revises: searchParams.get("revises"),
    lead: searchParams.get("lead"),
    client: searchParams.get("client"),
  };
}

async function pageFor(visit: Visit): Promise<QuotesPage> {
  const { actor, url } = visit;
  const target = targetOf(visit);
  const { id } = target;
  if (id === "") {
    const status = choiceParam(url, "status", QUOTE_FILTERS);
    const query = { search: searchParam(url), status, page: pageParam(url) };
    return { name: "list", list: await listQuotes(actor, query) };
  }
  if (!Object.values(target).some(Boolean)) {
    return { name: "choose", choices: await loadClientChoices(visit) };
  }
  if (id && (await isSent(actor, id))) return { name: "sent", quote: await quoteDetail(actor, id) };
  if (id && url.searchParams.get("view") === "preview") {
    return { name: "review", review: await reviewQuote(actor, id) };
  }
  // Going Back leads here again once the new version has been saved.
  const begun = target.revises && (await quoteDetail(actor, target.revises)).later;
  if (begun) throw redirect(quotePath(begun.id));
  return { name: "editor", ...(await openQuoteEditor(actor, target)) };
}

export async function loadQuotes(visit: Visit): Promise<TypedResponse<QuotesPage>> {
  return json(await pageFor(visit));
}

function saving(next: "draft" | "review"): FormHandler<Response> {
  return editorForm(async (visit, { values, sender, version }) => {
    const named = targetOf(visit);
    const target = { ...named, client: named.client ?? (String(values.client ?? "") || null) };
    const schema = quoteSchema(await ratesForQuote(visit.actor, target), sender);
    return form(schema, async (typed, { actor }) => {
      const id = await saveQuote({ actor, target, form: typed, version }).catch(explainIfStale);
      if (next === "review") return redirect(withQuery(quotePath(id), { view: "preview" }), 303);
      return redirectWithSuccess(quotePath(id), "Draft saved. It has not been sent.");
    });
  });
}

async function bill(billing: Billing): Promise<Response> {
  const draftId = await billQuote(billing);
  return redirectWithSuccess(
    invoiceEditorPath(draftId),
    "Draft invoice made. It has not been sent.",
  );
}

export function handleQuotes(visit: Visit): Promise<Response> {
  const id = visit.param("quoteId");
  const done = (message: string): Promise<Response> => redirectWithSuccess(quotePath(id), message);
  const mailNote = isMailConfigured() ? "" : " Its mail waits until SMTP_URL is set.";
  const nothing = z.object({});
  return handleForms(visit, {
    draft: saving("draft"),
    review: saving("review"),
    delete: form(nothing, async (_values, { actor }) => {
      try {
        await deleteDraftQuote({ actor, id });
      } catch (error) {
        if (!(error instanceof DomainError) || error.code !== "not_found") throw error;
        return redirectWithSuccess(QUOTES_PATH, "That draft is already gone.");
      }
      return redirectWithSuccess(QUOTES_PATH, "Draft deleted.");
    }),
    send: form(z.object({ shown: z.string().catch("") }), async ({ shown }, { actor }) => {
      const number = await sendQuote({ actor, id, shown });
      return done(`Quote ${number} is ready to be answered.${mailNote}`);
    }),
    resend: form(nothing, async (_values, { actor }) => {
      await resendQuote({ actor, id });
      return done(mailNote.trim() || "The quote is on its way again.");
    }),
    accept: form(acceptanceSchema, async ({ name }, { actor }) => {
      await recordAcceptance({ actor, id, name });
      return done("The quote is recorded as accepted.");
    }),
    withdraw: form(nothing, async (_values, { actor }) => {
      await endQuote({ actor, id, step: "withdraw" });
      return done("The quote is withdrawn.");
    }),
    close: form(nothing, async (_values, { actor }) => {
      await endQuote({ actor, id, step: "close" });
      return done("The quote is closed.");
    }),
    bill: form(billingSchema, ({ replaces }, { actor }) =>
      bill({ actor, id, replaces, deposit: null }),
    ),
    deposit: form(depositSchema, ({ replaces, percent, amount }, { actor }) =>
      bill({ actor, id, replaces, deposit: percent ? { percent } : { netCents: amount ?? 0 } }),
    ),
  });
}
