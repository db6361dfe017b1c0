import type { ReactNode } from "react";
import type { BrandPart } from "~/domain/brand/change.server";
import { ActionButton } from "../../kit/form";

export function ResetButton({ part, children }: { part: BrandPart; children: string }): ReactNode {
  return (
    <ActionButton intent="reset" hidden={{ part }}>
      {children}
    </ActionButton>
  );
}
