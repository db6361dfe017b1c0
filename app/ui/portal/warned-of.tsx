import { type ReactNode, useState } from "react";
import { HiddenFields } from "../kit/form";
import { useFormState } from "../kit/form-state";

/**
 * Posts the earlier orders that the page has warned of. While a try may have arrived, they stay as
 * they were sent. The live page soon lists that try's own order, and a retry would add a second.
 */
export function WarnedOf({ name, ids }: { name: string; ids: string[] }): ReactNode {
  const { isBusy, isUnanswered } = useFormState();
  const latest = ids.join();
  const [posted, setPosted] = useState(latest);
  if (posted !== latest && !isBusy && !isUnanswered) setPosted(latest);
  return <HiddenFields values={{ [name]: posted }} />;
}
