import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { DialogLink } from "./dialog";

/** The last of a row of buttons. It opens the dialog that asks first. */
export function DeleteLink({ to, label = "Delete" }: { to: string; label?: string }): ReactNode {
  return (
    <DialogLink to={to} variant="dangerGhost" title="Delete" className="px-2.5!">
      <Trash2 />
      <span className="sr-only">{label}</span>
    </DialogLink>
  );
}
