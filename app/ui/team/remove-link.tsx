import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { ButtonLink } from "../kit/button";

/** Opens the dialog that asks first, over the same page of the list. */
export function RemoveLink({ id, name }: { id: string; name: string }): ReactNode {
  const query = new URLSearchParams(useLocation().search);
  query.set("remove", id);
  return (
    <ButtonLink
      to={`?${query}`}
      variant="dangerGhost"
      size="sm"
      aria-label={`Remove ${name}`}
      preventScrollReset
    >
      Remove
    </ButtonLink>
  );
}
