import { type Account, withEvents } from "./account";
import { detachCard, findCard } from "./cards";
import { completeSession, expireOverdueSessions, expireSession } from "./checkout";
import { closeDispute, type DisputeOptions, escalateDispute, openDispute } from "./disputes";
import type { DisputeOutcome, RefundStatus } from "./objects";
import { type PaymentOutcome, settleDelayed } from "./payments";
import { createRefund, setRefundStatus } from "./refunds";
import type { CardBehaviour } from "./stand-in";
import type { Webhooks } from "./webhooks";

/**
 * What a buyer, a bank or the Dashboard does. Each action changes state, records events and awaits
 * their first delivery. It rejects if Stripe would not allow it, never because a delivery failed.
 */
export interface Actions {
  /** Completes a Session by card. If that saves the card, `card` is how it behaves later. */
  pay(sessionId: string, card?: CardBehaviour): Promise<void>;
  setCardBehaviour(paymentMethodId: string, behaviour: CardBehaviour): void;
  detachInDashboard(paymentMethodId: string): void;
  payLater(sessionId: string): Promise<void>;
  settleDelayed(sessionId: string, outcome: PaymentOutcome): Promise<void>;
  expire(sessionId: string): Promise<void>;
  /** Resolves to the refund's id. Without an amount, refunds all that remains. */
  refundInDashboard(paymentIntentId: string, amount?: number): Promise<string>;
  setRefundStatus(refundId: string, status: RefundStatus): Promise<void>;
  /** Resolves to the dispute's id. */
  openDispute(paymentIntentId: string, options?: DisputeOptions): Promise<string>;
  escalateDispute(disputeId: string): Promise<void>;
  closeDispute(disputeId: string, status: DisputeOutcome): Promise<void>;
}

/** The clock is settable, so expiry is checked when a Session could be seen, not on a timer. */
export function catchUpWithClock(account: Account, webhooks: Webhooks): void {
  const { events } = withEvents(account, () => expireOverdueSessions(account));
  void webhooks.publish(events);
}

export function createActions(account: Account, webhooks: Webhooks): Actions {
  async function act<T>(change: () => T): Promise<T> {
    const { result, events } = withEvents(account, change);
    await webhooks.publish(events);
    return result;
  }

  function complete(id: string, method: CardBehaviour | "delayed"): Promise<void> {
    catchUpWithClock(account, webhooks);
    return act(() => completeSession(account, id, method));
  }

  return {
    pay: (id, card = "works") => complete(id, card),
    setCardBehaviour: (id, behaviour) =>
      void account.cardBehaviours.set(findCard(account, id).id, behaviour),
    detachInDashboard: (id) => void detachCard(account, id),
    payLater: (id) => complete(id, "delayed"),
    settleDelayed: (id, outcome) => act(() => settleDelayed(account, id, outcome)),
    expire: async (id) => {
      await act(() => expireSession(account, id));
    },
    refundInDashboard: (id, amount) =>
      act(() => createRefund(account, { payment_intent: id, amount, metadata: {} }).id),
    setRefundStatus: (id, status) => act(() => setRefundStatus(account, id, status)),
    openDispute: (id, options) => act(() => openDispute(account, id, options).id),
    escalateDispute: (id) => act(() => escalateDispute(account, id)),
    closeDispute: (id, status) => act(() => closeDispute(account, id, status)),
  };
}
