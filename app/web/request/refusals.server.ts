import { json } from "@remix-run/node";
import type { DomainError, DomainErrorCode } from "~/domain/basics/errors";
import { settings } from "~/domain/settings/store.server";
import type { Refusal, UnsentForm } from "../shared/messages";
import { pageBrand } from "./page-brand.server";

export const RETRY_AFTER_SECONDS = "60";

const STATUS: Record<DomainErrorCode, number> = {
  invalid: 400,
  forbidden: 403,
  not_found: 404,
  too_large: 413,
  rate_limited: 429,
  unavailable: 502,
};

export function statusOf(error: DomainError): number {
  return STATUS[error.code];
}

/** A response to throw. The nearest error boundary turns it into the matching page. */
export function refusal(
  reason: Refusal["reason"],
  status: number,
  message?: string,
  unsent?: UnsentForm,
): Response {
  const { name, phone, email } = settings().site;
  const headers = new Headers({ "Cache-Control": "no-store" });
  if (status === 503 || status === 429) headers.set("Retry-After", RETRY_AFTER_SECONDS);
  return json<Refusal>(
    { reason, message, unsent, site: { name, phone, email }, brand: pageBrand() },
    { status, headers },
  );
}
