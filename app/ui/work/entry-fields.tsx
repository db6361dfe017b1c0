import { type ReactNode, useRef } from "react";
import { MINUTES_IN_DAY } from "~/domain/basics/days";
import { formatHours } from "~/domain/basics/format";
import { sum } from "~/domain/basics/numbers";
import { parseDate } from "~/domain/basics/typed-date";
import { ANY_SERVICE, optionsOf } from "~/domain/catalog/services";
import type { ClientHours } from "~/domain/reports/work/entry-form.server";
import { planCover } from "~/domain/work/cover-plan";
import {
  type Accounted,
  describeAccount,
  notChargedAfter,
  NOTHING_ACCOUNTED,
} from "~/domain/work/fates";
import { parseLength } from "~/domain/work/length";
import type { WorkChoices } from "~/web/pages/work-entry.server";
import { ClientOptions } from "../admin/clients/client-picker";
import { useRoot } from "../hooks/use-root";
import { useServiceName } from "../hooks/use-services";
import { type TypedValues, useTypedValues } from "../hooks/use-typed-values";
import { Checkbox, SelectField, TextArea, TextField } from "../kit/field";
import { HiddenFields } from "../kit/form";
import { useFormState } from "../kit/form-state";
import { Notice } from "../kit/notice";
import { ServiceField } from "../kit/service-field";

interface FieldsProps {
  choices: WorkChoices;
  /** Where the minutes of an entry that is being changed are now. */
  before?: Accounted;
}

function hoursOfChosen(
  { clients, hours }: WorkChoices,
  typed: TypedValues | null,
): ClientHours | undefined {
  const option = clients.options.find(({ value }) => value === typed?.client);
  return hours.find(({ clientId }) => clientId === option?.clientId);
}

function describeBalance(
  { hours }: WorkChoices,
  clientId: string,
  serviceName: (id: string) => string,
): string {
  const covers = hours.find((client) => client.clientId === clientId)?.covers ?? [];
  const held = covers.filter(({ isAvailableToday }) => isAvailableToday);
  const balances = [...new Set(held.map(({ service }) => service))].map((service) => {
    const minutes = sum(
      held.filter((cover) => cover.service === service).map((cover) => cover.minutes),
    );
    return `${formatHours(minutes)} of ${serviceName(service)}`;
  });
  return `Available: ${balances.join(", ") || "no hours"}`;
}

/** Without script it lists the projects of every client on offer, by client. */
function ProjectField({
  choices,
  typed,
}: {
  choices: WorkChoices;
  typed: TypedValues | null;
}): ReactNode {
  const saved = String(useFormState().defaults?.project ?? "");
  const chosen = hoursOfChosen(choices, typed);
  const offered = choices.hours.filter(
    (hours) => hours.projects.length > 0 && (!typed || hours === chosen),
  );
  // With no client chosen, an entry keeps its own, and so its project.
  const isKept = typed ? !typed.client : choices.hours.length === 0;
  if (offered.length === 0) return <HiddenFields values={{ project: isKept ? saved : "" }} />;
  const groups = offered.map(({ clientId, projects }) => ({
    label: choices.clients.options.find(({ value }) => value === clientId)?.label ?? "",
    options: optionsOf(projects),
  }));
  return <SelectField name="project" label="Project" placeholder="No project" options={groups} />;
}

function Subject({
  choices,
  typed,
}: {
  choices: WorkChoices;
  typed: TypedValues | null;
}): ReactNode {
  const { services } = useRoot();
  const serviceName = useServiceName();
  const kept = useFormState().defaults?.service;
  const chosen = hoursOfChosen(choices, typed);
  const held = choices.hours
    .filter((hours) => !typed || hours === chosen)
    .flatMap(({ covers, retained }) => [...covers.map(({ service }) => service), ...retained]);
  const offered = services.filter(
    ({ id, isArchived }) => !isArchived || id === kept || held.includes(id),
  );
  return (
    <>
      <ClientOptions
        choices={choices.clients}
        detailOf={(id) => describeBalance(choices, id, serviceName)}
      />
      <div className="grid gap-4 sm:auto-cols-fr sm:grid-flow-col">
        <ServiceField services={offered} />
        <ProjectField choices={choices} typed={typed} />
      </div>
    </>
  );
}

/** The client, service and project. */
export function SubjectFields({ choices }: FieldsProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  return (
    <div ref={element} className="grid grid-cols-1 gap-4">
      <Subject choices={choices} typed={useTypedValues(element)} />
    </div>
  );
}

export function NoteFields(): ReactNode {
  return (
    <>
      <TextArea
        name="note"
        label="Note (optional)"
        rows={2}
        dir="auto"
        hint="The client sees it."
      />
      <Checkbox
        name="notCharged"
        label="Not charged"
        hint="It takes no hours, and is never billed."
      />
    </>
  );
}

/** What saving would do, once enough has been typed to say. */
function foresee(
  { choices, before }: FieldsProps,
  typed: TypedValues | null,
  wasNotCharged: boolean,
): Accounted | null {
  const hours = hoursOfChosen(choices, typed);
  const date = parseDate(typed?.date ?? "");
  const minutes = parseLength(typed?.duration ?? "", "", MINUTES_IN_DAY);
  if (!typed?.service || !hours || !date || typeof minutes !== "number" || minutes === 0)
    return null;

  if (before?.imported) return { ...NOTHING_ACCOUNTED, imported: minutes };
  const notCharged = notChargedAfter(
    { ...(before ?? NOTHING_ACCOUNTED), isNotCharged: wasNotCharged },
    {
      minutes,
      isNotCharged: "notCharged" in typed,
    },
  );
  const serving = hours.covers.filter(({ service }) =>
    [typed.service, ANY_SERVICE].includes(service),
  );
  const covered = sum(
    planCover(serving, { date, minutes: minutes - notCharged }).map((step) => step.minutes),
  );
  return { ...NOTHING_ACCOUNTED, covered, notCharged, unbilled: minutes - notCharged - covered };
}

/** The fields of a whole entry, with what it would do to the client's hours. */
export function EntryFields(props: FieldsProps): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  const typed = useTypedValues(element);
  const { defaults } = useFormState();
  const isAsSaved =
    props.before &&
    ["client", "service", "date", "duration"].every((name) => typed?.[name] === defaults?.[name]) &&
    Boolean(typed?.notCharged) === Boolean(defaults?.notCharged);
  const outcome = isAsSaved ? props.before : foresee(props, typed, Boolean(defaults?.notCharged));

  return (
    <div ref={element} className="grid grid-cols-1 gap-4">
      <Subject choices={props.choices} typed={typed} />
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField name="date" label="Date" type="date" />
        <TextField
          name="duration"
          label="Duration"
          hint="Such as 1:30, 1.5 or 90m."
          autoCapitalize="none"
          autoComplete="off"
          spellCheck={false}
        />
      </div>
      <NoteFields />
      <div role="status">
        <Notice tone={outcome?.unbilled ? "yellow" : "grey"}>
          {outcome
            ? `${describeAccount(outcome)}.`
            : "What the client's hours do not cover is left unbilled."}
        </Notice>
      </div>
    </div>
  );
}
