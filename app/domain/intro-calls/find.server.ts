import { now } from "~/platform/clock";
import type { IntroCall, Tx } from "~/platform/db/client.server";
import { callsToCome } from "../basics/calls-to-come";
import { DomainError } from "../basics/errors";
import { introCallIdOf } from "../mail/intro-call-link.server";
import { offersIntroCalls } from "../pages/intro-offer.server";
import { settings } from "../settings/store.server";

/** The call that a mailed link opens, if it opens any. */
export async function callOfLink(reader: Tx, token: string): Promise<IntroCall | null> {
  const id = introCallIdOf(token);
  return id ? reader.introCall.findUnique({ where: { id } }) : null;
}

export async function requireCallOfLink(reader: Tx, token: string): Promise<IntroCall> {
  const call = await callOfLink(reader, token);
  if (!call) throw new DomainError("This link no longer works.", { code: "not_found" });
  return call;
}

/** The booked call that confirming a request would replace. One that has begun is left alone. */
export function callReplacedBy(reader: Tx, request: IntroCall): Promise<IntroCall | null> {
  const { mailbox, email } = request;
  return reader.introCall.findFirst({
    where: { mailbox, email, ...callsToCome(), startsAt: { gt: now() } },
  });
}

export function assertOffered(): void {
  if (offersIntroCalls(settings())) return;
  const message = "Intro calls can no longer be booked here. Please email or call us.";
  throw new DomainError(message, { code: "not_found" });
}
