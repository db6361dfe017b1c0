import type { Visit } from "../request/gate.server";
import { limitRate } from "../request/rate-limit.server";
import { tokenParam } from "../shared/urls";

/** The token of a request made by an invoice's or a quote's link, once it has been counted toward the limits. */
export async function countedToken({ url, address }: Visit): Promise<string> {
  const token = tokenParam(url);
  await limitRate("invoiceLink", { address, account: token });
  return token;
}
