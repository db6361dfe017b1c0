import { X } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { amountText, currencySign } from "~/domain/basics/currency";
import { formatMoney } from "~/domain/basics/format";
import type { Editor } from "~/domain/invoice-editor/editor.server";
import {
  fieldName,
  hoursDescription,
  isTime,
  type Row,
  type TypedLine,
} from "~/domain/invoice-editor/typed-lines";
import { rateLabel, rateNamed } from "~/domain/tax/compute";
import { Button } from "../../kit/button";
import { type Option, SelectField, TextArea, TextField } from "../../kit/field";
import { HiddenFields } from "../../kit/form";
import { MoneyField } from "../../kit/money-field";

const KINDS: Record<Row["kind"], { name: string; price: string }> = {
  fee: { name: "Fee or expense", price: "Unit Price" },
  hours: { name: "Hours sold", price: "Rate" },
  work: { name: "Work done", price: "Rate" },
  discount: { name: "Discount", price: "Amount Off" },
};

interface LineFieldsProps extends Row {
  editor: Editor;
  number: number;
  /** What its fields started from, and what they hold now. */
  start: TypedLine;
  typed: TypedLine;
  amountCents: number | null;
  isNew: boolean;
  onRemove: (event: MouseEvent) => void;
}

/** A program may have posted a rate's name, and a draft may have one that has since been archived. */
function taxOptions({ taxRates }: Editor, chosen: string | undefined): Option[] {
  const options = taxRates.map((rate) => ({ value: rate.id, label: rateLabel(rate) }));
  if (!chosen || taxRates.some(({ id }) => id === chosen)) return options;
  return [
    ...options,
    { value: chosen, label: rateNamed(taxRates, chosen)?.name ?? "A rate not in use" },
  ];
}

export function LineFields(props: LineFieldsProps): ReactNode {
  const { editor, slot, kind, number, start, typed, amountCents } = props;
  const isHeld = editor.heldLineIds.includes(start.id ?? "");
  const service =
    kind === "hours" ? editor.services.find(({ id }) => id === typed.service) : undefined;
  const rate = service && editor.rates[service.id];
  const hasTax = editor.taxRates.length > 0;
  const focus = { autoFocus: props.isNew };
  return (
    <fieldset
      aria-label={`Line ${number}`}
      className="grid min-w-0 grid-cols-2 gap-3 border-t pt-3 pb-5 @2xl:flex @2xl:flex-wrap"
    >
      <div className="col-span-full flex basis-full items-center gap-2 text-sm">
        <span className="mr-auto font-semibold text-muted">
          {number}. {isHeld ? "Logged work" : KINDS[kind].name}
        </span>
        <span className="text-base font-semibold tabular-nums">
          {amountCents !== null && formatMoney(amountCents)}
        </span>
        <Button
          name="change"
          value={`remove ${slot}`}
          formAction="#lines"
          onClick={props.onRemove}
          aria-label={`Remove line ${number}`}
          variant="dangerGhost"
          size="sm"
          className="-mr-2"
        >
          <X />
        </Button>
      </div>
      <HiddenFields
        values={{ [fieldName(slot, "id")]: start.id, [fieldName(slot, "kind")]: kind }}
      />
      {kind === "hours" ? (
        <SelectField
          {...focus}
          name={fieldName(slot, "service")}
          label="Service"
          placeholder="Choose a service"
          options={editor.services.map(({ id, name }) => ({ value: id, label: name }))}
          className="col-span-full @2xl:w-56"
        />
      ) : (
        <HiddenFields values={{ [fieldName(slot, "service")]: start.service }} />
      )}
      <TextArea
        {...(kind !== "hours" && focus)}
        name={fieldName(slot, "description")}
        label="Description"
        rows={1}
        defaultValue={start.description}
        placeholder={service && hoursDescription(service.name)}
        className="col-span-full flex-1 *:field-sizing-content @2xl:min-w-44"
      />
      <TextField
        name={fieldName(slot, "quantity")}
        label={isTime(kind) ? "Hours" : "Quantity"}
        defaultValue={start.quantity}
        readOnly={isHeld}
        inputMode={isTime(kind) ? "text" : "decimal"}
        autoComplete="off"
        className="@2xl:w-20 @2xl:has-aria-invalid:w-44"
      />
      <MoneyField
        name={fieldName(slot, "unitPrice")}
        label={`${KINDS[kind].price} (${currencySign()})`}
        placeholder={rate === undefined ? undefined : amountText(rate)}
        className="@2xl:w-32 @2xl:has-aria-invalid:w-44"
      />
      {hasTax && (
        <SelectField
          name={fieldName(slot, "tax")}
          label="Tax"
          placeholder="No tax"
          defaultValue={start.tax ?? editor.tax.rate?.id}
          options={taxOptions(editor, start.tax)}
          className="col-span-full @2xl:w-44"
        />
      )}
    </fieldset>
  );
}
