import type { ReactNode } from "react";
import type { StaffView, Thread } from "~/domain/tickets/thread.server";
import { PRIORITY_OPTIONS, STATUS_OPTIONS } from "~/domain/tickets/ticket";
import { Card } from "../kit/card";
import { EditForm } from "../kit/edit-form";
import { SelectField } from "../kit/field";
import { HiddenFields } from "../kit/form";
import { SubmitWhen } from "../kit/submit-when";

type Assignment = Pick<StaffView, "assigneeId" | "staff">;

function AssigneeField({ assigneeId, staff }: Assignment): ReactNode {
  if (staff.length < 2) return <HiddenFields values={{ assigneeId: assigneeId ?? "" }} />;
  return (
    <SelectField name="assigneeId" label="Assignee" placeholder="Unassigned" options={staff} />
  );
}

interface UpdateFormProps extends Pick<Thread, "status" | "priority"> {
  /** For staff alone. */
  assignment?: Assignment;
}

export function UpdateForm({ status, priority, assignment }: UpdateFormProps): ReactNode {
  const saved = { status, priority, assigneeId: assignment?.assigneeId ?? "" };
  const hasChanged = (values: FormData): boolean =>
    Object.entries(saved).some(([name, value]) => (values.get(name) ?? "") !== value);

  return (
    <Card title="Details">
      <EditForm
        intent="update"
        saved={saved}
        failureText={assignment ? "Failed to update ticket status" : "Failed to update ticket"}
        keepScroll
      >
        <SelectField name="status" label="Status" options={STATUS_OPTIONS} />
        <SelectField name="priority" label="Priority" options={PRIORITY_OPTIONS} />
        {assignment && <AssigneeField {...assignment} />}
        <SubmitWhen isReady={hasChanged} variant="secondary" busyLabel="Updating...">
          Update Ticket
        </SubmitWhen>
      </EditForm>
    </Card>
  );
}
