import type { ReactNode } from "react";
import type { StaffView, Thread } from "~/domain/tickets/thread.server";
import { PRIORITY_OPTIONS, STATUS_OPTIONS } from "~/domain/tickets/ticket";
import { Card } from "../kit/card";
import { SelectField } from "../kit/field";
import { Form } from "../kit/form";
import { SubmitWhen } from "../kit/submit-when";

interface UpdateFormProps extends Pick<Thread, "status" | "priority"> {
  /** For staff alone. */
  assignment?: Pick<StaffView, "assigneeId" | "staff">;
}

export function UpdateForm({ status, priority, assignment }: UpdateFormProps): ReactNode {
  const saved = { status, priority, assigneeId: assignment?.assigneeId ?? "" };
  const hasChanged = (values: FormData): boolean =>
    Object.entries(saved).some(([name, value]) => (values.get(name) ?? "") !== value);

  return (
    <Card title="Details">
      {/* The key makes the fields follow a change that the other side makes. */}
      <Form key={JSON.stringify(saved)} intent="update" keepScroll>
        <SelectField name="status" label="Status" options={STATUS_OPTIONS} defaultValue={status} />
        <SelectField
          name="priority"
          label="Priority"
          options={PRIORITY_OPTIONS}
          defaultValue={priority}
        />
        {assignment && (
          <SelectField
            name="assigneeId"
            label="Assignee"
            placeholder="Unassigned"
            options={assignment.staff}
            defaultValue={saved.assigneeId}
          />
        )}
        <SubmitWhen isReady={hasChanged} variant="secondary" busyLabel="Updating...">
          Update Ticket
        </SubmitWhen>
      </Form>
    </Card>
  );
}
