/** The fields of Stripe's objects that the stand-in keeps. Times are epoch seconds. */

export type Metadata = Record<string, string>;

export interface StandInSession {
  id: string;
  object: "checkout.session";
  amount_subtotal: number;
  amount_total: number;
  cancel_url: string | null;
  client_reference_id: string | null;
  created: number;
  currency: string;
  customer_details: { email: string; name: string | null } | null;
  customer_email: string | null;
  expires_at: number;
  livemode: boolean;
  metadata: Metadata;
  mode: "payment";
  payment_intent: string | null;
  payment_status: "paid" | "unpaid" | "no_payment_required";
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
  description: string | null;
  latest_charge: string;
  livemode: boolean;
  metadata: Metadata;
  status: "processing" | "succeeded" | "requires_payment_method";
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

export type DisputeOutcome = "won" | "lost" | "warning_closed" | "prevented";

export type CaseType = "chargeback" | "inquiry" | "block" | "resolution";

export interface StandInDispute {
  id: string;
  object: "dispute";
  amount: number;
  balance_transactions: { amount: number }[];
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

export type EventObject = StandInSession | StandInCharge | StandInRefund | StandInDispute;

export interface StandInEvent {
  id: string;
  object: "event";
  api_version: string;
  created: number;
  data: { object: EventObject };
  livemode: boolean;
  type: string;
}
