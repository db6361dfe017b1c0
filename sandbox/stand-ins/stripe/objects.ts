/** The fields of Stripe's objects that the stand-in keeps. Times are epoch seconds. */

export type Metadata = Record<string, string>;

export interface StandInSession {
  id: string;
  object: "checkout.session";
  amount_subtotal: number | null;
  amount_total: number | null;
  cancel_url: string | null;
  client_reference_id: string | null;
  created: number;
  currency: string;
  custom_text: { submit: { message: string } | null };
  customer: string | null;
  customer_details: { email: string; name: string | null } | null;
  customer_email: string | null;
  expires_at: number;
  livemode: boolean;
  metadata: Metadata;
  mode: "payment" | "setup";
  payment_intent: string | null;
  payment_status: "paid" | "unpaid" | "no_payment_required";
  setup_intent: string | null;
  status: "open" | "complete" | "expired";
  success_url: string;
  ui_mode: "hosted_page";
  url: string | null;
}

export interface StandInPaymentIntent {
  id: string;
  object: "payment_intent";
  amount: number;
  amount_received: number;
  created: number;
  currency: string;
  customer: string | null;
  description: string | null;
  last_payment_error: CardError | null;
  latest_charge: string;
  livemode: boolean;
  metadata: Metadata;
  payment_method: string | null;
  status: "processing" | "succeeded" | "requires_payment_method" | "canceled";
}

export interface CardError {
  type: "card_error";
  code: string;
  decline_code: string;
  advice_code?: "try_again_later" | "do_not_try_again" | "confirm_card_data";
  message: string;
}

export interface StandInCustomer {
  id: string;
  object: "customer";
  created: number;
  email: string | null;
  livemode: boolean;
  metadata: Metadata;
}

export interface StandInPaymentMethod {
  id: string;
  object: "payment_method";
  card: { brand: string; exp_month: number; exp_year: number; last4: string };
  created: number;
  customer: string | null;
  livemode: boolean;
  type: "card";
}

export interface StandInSetupIntent {
  id: string;
  object: "setup_intent";
  created: number;
  customer: string | null;
  livemode: boolean;
  payment_method: string;
  status: "succeeded";
  usage: "off_session";
}

export interface StandInCharge {
  id: string;
  object: "charge";
  amount: number;
  amount_refunded: number;
  created: number;
  currency: string;
  disputed: boolean;
  livemode: boolean;
  metadata: Metadata;
  paid: boolean;
  payment_intent: string;
  refunded: boolean;
  status: "pending" | "succeeded" | "failed";
}

export type RefundStatus = "pending" | "requires_action" | "succeeded" | "failed" | "canceled";

export interface StandInRefund {
  id: string;
  object: "refund";
  amount: number;
  charge: string;
  created: number;
  currency: string;
  failure_reason?: string;
  metadata: Metadata;
  payment_intent: string;
  reason: string | null;
  status: RefundStatus;
}

/** Its amounts are in the currency of the balance. */
export interface StandInBalanceTransaction {
  id: string;
  object: "balance_transaction";
  amount: number;
  created: number;
  currency: string;
  exchange_rate: number | null;
  fee: number;
  fee_details: { amount: number; currency: string; type: "stripe_fee" }[];
  net: number;
  reporting_category: "charge" | "refund" | "dispute" | "dispute_reversal";
  source: string;
  type: "charge" | "refund" | "adjustment";
}

export type DisputeOutcome = "won" | "lost" | "warning_closed" | "prevented";

export type CaseType = "chargeback" | "inquiry" | "block" | "resolution";

export interface StandInDispute {
  id: string;
  object: "dispute";
  amount: number;
  balance_transactions: StandInBalanceTransaction[];
  charge: string;
  created: number;
  currency: string;
  evidence_details: { due_by: number };
  is_charge_refundable: boolean;
  livemode: boolean;
  metadata: Metadata;
  payment_intent: string;
  payment_method_details: { type: "card"; card: { case_type: CaseType } };
  reason: "general";
  status: "needs_response" | "warning_needs_response" | DisputeOutcome;
}

export type EventObject =
  | StandInSession
  | StandInPaymentIntent
  | StandInCharge
  | StandInRefund
  | StandInDispute;

export interface StandInEvent {
  id: string;
  object: "event";
  api_version: string;
  created: number;
  data: { object: EventObject };
  livemode: boolean;
  type: string;
}
