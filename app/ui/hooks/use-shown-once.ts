import { useState } from "react";

/**
 * Keeps an action's result that the server cannot give again, such as recovery codes. Remix drops
 * it as soon as a live page reloads its data.
 */
export function useShownOnce<Value>(latest: Value | undefined): Value | undefined {
  const [kept, setKept] = useState(latest);
  if (latest !== undefined && latest !== kept) setKept(latest);
  return latest ?? kept;
}
