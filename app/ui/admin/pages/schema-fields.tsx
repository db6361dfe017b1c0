/** Draws the form of any page from its schema. */
import clsx from "clsx";
import { ArrowDown, ArrowUp, Plus, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import {
  type Choices,
  type Field,
  type Fields,
  LINE_LIMIT,
  type List,
  nameOf,
  ROOT_NAME,
} from "~/domain/pages/fields";
import type { PageValues } from "~/domain/pages/form";
import type { PageEditor } from "~/domain/pages/panel.server";
import { Button } from "../../kit/button";
import { CARD_CLASS } from "../../kit/card";
import { Checkbox, SelectField, TextArea, TextField } from "../../kit/field";
import { useFormState } from "../../kit/form-state";
import { PictureField } from "./picture-field";

interface FieldProps<Kind = Field> {
  field: Kind;
  name: string;
  page: PageEditor;
}

const GRID = "grid grid-cols-1 gap-4 sm:grid-cols-2";

/** After a refusal the form keeps the shape in which it was sent, whatever is stored by then. */
export function useValues(): PageValues {
  const { values, defaults } = useFormState();
  return values ?? defaults ?? {};
}

function StepButton(props: {
  step: string;
  label: string;
  disabled?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <Button
      name="step"
      value={props.step}
      variant="secondary"
      size="sm"
      title={props.label}
      disabled={props.disabled}
      className="px-2.5!"
    >
      {props.children}
      <span className="sr-only">{props.label}</span>
    </Button>
  );
}

function ListField({ field, name, page }: FieldProps<List>): ReactNode {
  const length = Math.min(Number(useValues()[name]) || 0, field.max);
  return (
    <div id={name} className="col-span-full grid grid-cols-1 gap-3">
      <input type="hidden" name={name} value={length} />
      {Array.from({ length }, (_, index) => {
        const [item, label] = [nameOf(name, index), `${field.noun} ${index + 1}`];
        return (
          <div
            key={item}
            id={item}
            role="group"
            aria-label={label}
            className={clsx(GRID, "scroll-mt-24 rounded-control bg-paper p-4")}
          >
            <div className="col-span-full flex items-center gap-1.5">
              <p className="eyebrow mr-auto text-muted">{label}</p>
              <StepButton
                step={`up:${name}:${index}`}
                label={`Move ${label} up`}
                disabled={index === 0}
              >
                <ArrowUp />
              </StepButton>
              <StepButton
                step={`down:${name}:${index}`}
                label={`Move ${label} down`}
                disabled={index === length - 1}
              >
                <ArrowDown />
              </StepButton>
              <StepButton step={`remove:${name}:${index}`} label={`Remove ${label}`}>
                <Trash2 />
              </StepButton>
            </div>
            <FieldsOf fields={field.fields} name={item} page={page} />
          </div>
        );
      })}
      {length < field.max && (
        <Button
          name="step"
          value={`add:${name}`}
          variant="secondary"
          size="sm"
          className="justify-self-start"
        >
          <Plus />
          Add {field.noun}
        </Button>
      )}
    </div>
  );
}

function ChoicesField({ field, name, page }: FieldProps<Choices>): ReactNode {
  const chosen = [useValues()[name]].flat();
  const options = page.options[field.source];
  if (options.length === 0) return null;
  return (
    <fieldset className="col-span-full grid grid-cols-1 gap-2 text-sm sm:grid-cols-2 lg:grid-cols-3">
      <legend className="mb-2 font-semibold">{field.label}</legend>
      {options.map(({ value, label }) => (
        <label key={value} className="flex items-center gap-3">
          <input
            type="checkbox"
            name={name}
            value={value}
            defaultChecked={chosen.includes(value)}
            className="size-6 shrink-0 accent-brand"
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

function AnyField({ field, name, page }: FieldProps): ReactNode {
  const value = String(useValues()[name] ?? "");
  const common = { name, label: field.label, hint: field.hint };
  const rows = (least: number): number =>
    Math.min(Math.max(value.split("\n").length + Math.floor(value.length / 110), least), 20);
  switch (field.kind) {
    case "line":
      if (field.limit <= LINE_LIMIT) return <TextField {...common} />;
      return <TextArea {...common} rows={rows(2)} className="col-span-full" />;
    case "lines":
      return <TextArea {...common} rows={rows(3)} />;
    case "prose":
      return <TextArea {...common} rows={rows(6)} className="col-span-full" />;
    case "flag":
      return <Checkbox {...common} className="col-span-full" />;
    case "choice":
      return <SelectField {...common} options={page.options[field.source]} />;
    case "choices":
      return <ChoicesField field={field} name={name} page={page} />;
    case "image":
      return <PictureField field={field} name={name} value={value} artwork={page.artwork} />;
    case "list":
      return <ListField field={field} name={name} page={page} />;
    default:
      return <FieldsOf fields={field.fields} name={name} page={page} />;
  }
}

function FieldsOf({
  fields,
  name,
  page,
}: Omit<FieldProps, "field"> & { fields: Fields }): ReactNode {
  return Object.entries(fields).map(([key, field]) => (
    <AnyField key={key} field={field} name={nameOf(name, key)} page={page} />
  ));
}

/** A card for each group, section and list, and one for each run of lone fields between them. */
export function SchemaFields({ page }: { page: PageEditor }): ReactNode {
  const cards: { heading?: Field; fields: Fields }[] = [];
  for (const [key, field] of Object.entries(page.fields)) {
    const last = cards.at(-1);
    if ("fields" in field) cards.push({ heading: field, fields: { [key]: field } });
    else if (last && !last.heading) last.fields[key] = field;
    else cards.push({ fields: { [key]: field } });
  }
  return cards.map(({ heading, fields }, index) => (
    <div
      key={index}
      role={heading && "group"}
      aria-label={heading?.label}
      className={clsx(CARD_CLASS, GRID, "p-5 sm:p-6")}
    >
      {heading && (
        <div className="col-span-full">
          <h2 className="text-xl">{heading.label}</h2>
          {heading.hint && <p className="mt-1 text-sm text-muted">{heading.hint}</p>}
        </div>
      )}
      <FieldsOf fields={fields} name={ROOT_NAME} page={page} />
    </div>
  ));
}
