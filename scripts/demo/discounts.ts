/** A code that a client has used, and that a visitor to the demo can try: WELCOME10. */
import { makeCode } from "../../sandbox/samples/discounts";
import { buy } from "../../sandbox/samples/factories";
import type { Cast } from "./cast";
import { type Happening, workday } from "./timeline";

export function discounts({ admin: actor, bakery, stripe }: Cast): Happening[] {
  const code = "WELCOME10";
  const terms = { code, percent: 10, maxUses: 50, maxUsesPerClient: 1 };
  return [
    { at: workday(-12, 10), happen: () => makeCode(terms, actor) },
    { at: workday(-6, 11), happen: () => buy(bakery, "hours-1", { code, stripe }) },
  ];
}
