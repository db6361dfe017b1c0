import { useRouterState } from "~/internals/remix/router-state";
import { type FormFailure, isFormFailure, isRefusal, type Refusal } from "~/web/shared/messages";

// The toast and the maintenance watch serve the whole page, so they look at every route.

/** The failure of whichever route's action ran last. */
export function useAnyFormFailure(): FormFailure | undefined {
  const state = useRouterState();
  return Object.values(state?.actionData ?? {}).find(isFormFailure);
}

/** The refusal that the page is showing, in whichever route's error boundary. */
export function useAnyRefusal(): Refusal | undefined {
  const state = useRouterState();
  const errors: ({ data?: unknown } | null)[] = Object.values(state?.errors ?? {});
  return errors.map((error) => error?.data).find(isRefusal);
}
