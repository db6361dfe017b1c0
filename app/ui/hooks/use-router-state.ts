import { useContext } from "react";
import { UNSAFE_DataRouterStateContext } from "react-router";
import { type FormFailure, isFormFailure, isRefusal, type Refusal } from "~/web/shared/messages";

// Remix's hooks show a route only its own action result and error, while the toast and the
// maintenance watch serve the whole page. The router's version is pinned, so this is stable.

/** The failure of whichever route's action ran last. */
export function useAnyFormFailure(): FormFailure | undefined {
  const state = useContext(UNSAFE_DataRouterStateContext);
  return Object.values(state?.actionData ?? {}).find(isFormFailure);
}

/** The refusal that the page is showing, in whichever route's error boundary. */
export function useAnyRefusal(): Refusal | undefined {
  const state = useContext(UNSAFE_DataRouterStateContext);
  const errors: ({ data?: unknown } | null)[] = Object.values(state?.errors ?? {});
  return errors.map((error) => error?.data).find(isRefusal);
}
