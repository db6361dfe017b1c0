import type { ReactNode } from "react";
import { CancelLink, Dialog } from "../../kit/dialog";

/** Stands in for a dialog whose work is done, as after Back or in a second tab. */
export function NothingToDo({
  title,
  back = "Back to the Order",
  children,
}: {
  title: string;
  back?: string;
  children: string;
}): ReactNode {
  return (
    <Dialog title={title} size="sm" description={children}>
      <CancelLink>{back}</CancelLink>
    </Dialog>
  );
}
