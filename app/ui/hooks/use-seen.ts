import { useNavigation } from "@remix-run/react";
import { useState } from "react";
import { useAnyFormFailure } from "./use-router-state";

/**
 * A figure as it stood when a dialog opened, for the server to check. Were it to follow the live
 * page, a payment sent again after a lost answer, or from a second tab, would pass for a new one.
 * It moves on once the server has refused the form, and so has had its say.
 */
export function useSeen(latest: number): number {
  const failure = useAnyFormFailure();
  const isSettled = useNavigation().state === "idle";
  const [held, setHeld] = useState({ seen: latest, refusal: failure });
  if (isSettled && failure && !failure.isUnanswered && failure !== held.refusal) {
    setHeld({ seen: latest, refusal: failure });
  }
  return held.seen;
}
