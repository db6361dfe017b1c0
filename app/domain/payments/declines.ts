/** Stripe's decline code for a bank that wants the cardholder present. */
export const NEEDS_CLIENT = "authentication_required";

/** For staff alone: Stripe advises against telling a payer that a card is lost or stolen. */
export function declineReason(code: string): string {
  if (code === NEEDS_CLIENT) return "the bank wants the client to confirm it";
  return code === "generic_decline" ? "the bank gave no reason" : code.replaceAll("_", " ");
}
