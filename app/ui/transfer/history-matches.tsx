import type { ReactNode } from "react";
import { formatCount, formatDate, formatHours } from "~/domain/basics/format";
import { optionsOf } from "~/domain/catalog/services";
import type { MatchForm } from "~/domain/transfer/history/match-form.server";
import {
  clientLabel,
  NOT_ON_STAFF,
  personLabel,
  TASK_LEFT_OUT,
  taskLabel,
} from "~/domain/transfer/history/matches";
import type { Source } from "~/domain/transfer/history/sources";
import { useActiveServices } from "../hooks/use-services";
import { Button, ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { SelectField, TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";

const GRID = "grid grid-cols-1 gap-4 wrap-anywhere sm:grid-cols-2 xl:grid-cols-3";
const LEAVE_OUT = "Leave these rows out";
const SUGGESTIONS_ID = "known-clients";

function amountOf({ rows, minutes }: Source): string {
  return `${formatCount(rows, "row")}, ${formatHours(minutes)}`;
}

function DatesCard({ dateDoubt, dateOrder }: MatchForm): ReactNode {
  if (!dateDoubt) return null;
  const { example, readings, implied } = dateDoubt;
  return (
    <Card title="Dates">
      <SelectField
        name="dateOrder"
        label={`What does ${example} mean?`}
        hint={implied && `The file also has ${implied.by}, which reads only one way.`}
        placeholder="Choose the order"
        options={[
          { value: "month-first", label: `Month first: ${formatDate(readings.monthFirst)}` },
          { value: "day-first", label: `Day first: ${formatDate(readings.dayFirst)}` },
        ]}
        defaultValue={dateOrder ?? ""}
        className="max-w-md"
      />
    </Card>
  );
}

function PeopleCard({ people, staff }: MatchForm): ReactNode {
  const options = [...staff, { value: NOT_ON_STAFF, label: "Import under nobody's name" }];
  return (
    <Card title="People" description="Who on your staff did the work.">
      <div className={GRID}>
        {people.map((person, index) => (
          <SelectField
            key={index}
            name={`person${index}`}
            label={personLabel(person)}
            hint={[person.name && person.detail, amountOf(person)].filter(Boolean).join(" · ")}
            placeholder={LEAVE_OUT}
            options={options}
            defaultValue={person.match}
          />
        ))}
      </div>
    </Card>
  );
}

function ClientsCard({ clients, suggestions }: MatchForm): ReactNode {
  return (
    <Card
      title="Clients"
      description="Type the name or email address of the client here. No client is made, but their projects are."
    >
      <div className={GRID}>
        {clients.map((client, index) => (
          <TextField
            key={index}
            name={`client${index}`}
            label={clientLabel(client)}
            hint={[client.match && `Matched to ${client.match.name}`, amountOf(client)]
              .filter(Boolean)
              .join(" · ")}
            placeholder={LEAVE_OUT}
            list={SUGGESTIONS_ID}
            autoComplete="off"
            defaultValue={client.match?.email}
          />
        ))}
      </div>
      <datalist id={SUGGESTIONS_ID}>
        {suggestions.map(({ id, name, email }) => (
          <option key={id} value={email} label={name} />
        ))}
      </datalist>
    </Card>
  );
}

function TasksCard({ tasks, otherTasks }: MatchForm): ReactNode {
  const services = optionsOf(useActiveServices());
  return (
    <Card title="Tasks" description="Which of your services each task falls under.">
      <SelectField
        name="otherTasks"
        label="Usual Service"
        hint="For every task that is given none of its own."
        placeholder="None: leave those rows out"
        options={services}
        defaultValue={otherTasks ?? ""}
        className="max-w-md"
      />
      <div className={`${GRID} mt-4 border-t pt-4`}>
        {tasks.map((task, index) => (
          <SelectField
            key={index}
            name={`task${index}`}
            label={taskLabel(task)}
            hint={amountOf(task)}
            placeholder="The usual service"
            options={[...services, { value: TASK_LEFT_OUT, label: LEAVE_OUT }]}
            defaultValue={task.match}
          />
        ))}
      </div>
    </Card>
  );
}

/** The first step: what the other tool's names stand for here. */
export function HistoryMatches({ form }: { form: MatchForm }): ReactNode {
  return (
    <Form intent="match" className="grid grid-cols-1 gap-6">
      <DatesCard {...form} />
      <PeopleCard {...form} />
      <ClientsCard {...form} />
      <TasksCard {...form} />
      <FormActions>
        <Button busyLabel="Checking...">Preview Import</Button>
        <ButtonLink to="/admin/data" variant="secondary">
          Cancel
        </ButtonLink>
      </FormActions>
    </Form>
  );
}
