import type { ComponentProps, ReactNode } from "react";
import { TextField } from "./field";

/**
 * An amount, for `moneyField` to read. It is plain text, since a number input would not send
 * "1.200,50" or "€90".
 */
export function MoneyField(field: Omit<ComponentProps<typeof TextField>, "type">): ReactNode {
  return <TextField {...field} inputMode="decimal" autoComplete="off" />;
}
