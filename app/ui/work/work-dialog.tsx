import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import type { WorkChoices } from "~/web/pages/work-entry.server";
import { sheetPath } from "~/web/shared/time-paths";
import { ClientSearch } from "../admin/clients/client-search";
import { Button } from "../kit/button";
import { CancelLink, Dialog } from "../kit/dialog";
import { FormActions } from "../kit/form";
import { Notice } from "../kit/notice";

export function TestWorkNotice(): ReactNode {
  return (
    <Notice tone="orange" title="This is test work">
      It is kept apart from real hours, is never billed, and leaves the timesheet when test mode
      ends.
    </Notice>
  );
}

interface WorkDialogProps {
  title: string;
  description?: ReactNode;
  choices: WorkChoices;
  /** What stands in the way. */
  notice?: string | null;
  /** The form. */
  children: ReactNode;
}

/** A dialog of the timesheet that begins by asking for a client. */
export function WorkDialog({
  title,
  description,
  choices,
  notice,
  children,
}: WorkDialogProps): ReactNode {
  return (
    <Dialog title={title} description={description} closeTo={sheetPath(useLocation())}>
      <div className="grid grid-cols-1 gap-3">
        {notice && <Notice tone="yellow">{notice}</Notice>}
        {choices.isTest && <TestWorkNotice />}
        <ClientSearch label="Find a Client" search={choices.clients.search} />
        {children}
      </div>
    </Dialog>
  );
}

export function WorkActions({
  label,
  children,
}: {
  label: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <FormActions>
      <Button busyLabel="Saving...">{label}</Button>
      <CancelLink closeTo={sheetPath(useLocation())} />
      {children}
    </FormActions>
  );
}
