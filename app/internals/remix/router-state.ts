import { type ContextType, useContext } from "react";
import { UNSAFE_DataRouterStateContext } from "react-router";

/** Every route's action result and error. Remix's hooks show a route only its own. */
export function useRouterState(): ContextType<typeof UNSAFE_DataRouterStateContext> {
  return useContext(UNSAFE_DataRouterStateContext);
}
