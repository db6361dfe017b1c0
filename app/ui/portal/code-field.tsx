import type { ReactNode } from "react";
import { Button } from "../kit/button";
import { TextField } from "../kit/field";

/** Its button comes first in the order's form, so Enter applies the code and never buys. */
export function CodeField({ code }: { code: string | null }): ReactNode {
  return (
    <div className="flex items-end gap-2">
      <TextField
        name="discountCode"
        label="Discount Code (optional)"
        defaultValue={code ?? ""}
        autoComplete="off"
        spellCheck={false}
        className="flex-1"
      />
      <Button name="apply" value="true" variant="secondary">
        Apply
      </Button>
    </div>
  );
}
