import { Plus } from "lucide-react";
import { type MouseEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { taxRows } from "~/domain/documents/amounts";
import type { Editor } from "~/domain/invoice-editor/editor.server";
import { runningTotals } from "~/domain/invoice-editor/running-totals";
import {
  blankLine,
  kindNamed,
  lineIn,
  type Row,
  rowsIn,
  type TypedLine,
} from "~/domain/invoice-editor/typed-lines";
import { MAX_LINES } from "~/domain/orders/lines";
import { Amounts } from "../../invoices/amounts";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { fillFields } from "../../kit/drafts";
import { useFormState } from "../../kit/form-state";
import { LineFields } from "./line-fields";

const ADDITIONS = [
  ["fee", "Add Fee or Expense"],
  ["hours", "Add Hours"],
  ["discount", "Add Discount"],
] as const;

function writeRows(rows: Row[]): string {
  return rows.map(({ slot, kind }) => `${slot}:${kind}`).join(" ");
}

function readRows(text: string): Row[] {
  return Array.from(text.matchAll(/(\d+):(\w+)/g), ([, slot, kind]) => ({
    slot: Number(slot),
    kind: kindNamed(kind) ?? "fee",
  }));
}

function describeLines({ heldLineIds, taxRates }: Editor): string {
  const prices = taxRates.length > 0 ? "Prices are before tax. " : "";
  const held =
    heldLineIds.length > 0
      ? " Logged work keeps its hours, and becomes unbilled again if you remove it."
      : "";
  return `${prices}Write hours as 1.5 or 1:30.${held}`;
}

/** Without script each button posts the form, and the server hands it back with the line added or removed. */
export function LinesCard({ editor }: { editor: Editor }): ReactNode {
  const { values, defaults = {} } = useFormState();
  const opened = values ?? defaults;
  const usualTax = editor.tax.rate?.id ?? "";
  const list = useRef<HTMLInputElement>(null);
  const [rows, setRows] = useState(() => rowsIn(opened));
  const [typed, setTyped] = useState<Record<string, unknown>>(opened);
  const [addedSlot, setAddedSlot] = useState(Number(opened.added));

  function readTyped(): void {
    if (list.current?.form) setTyped(Object.fromEntries(new FormData(list.current.form)));
  }
  useEffect(readTyped, [rows]);

  /** By way of a field, so that the form keeps the rows with its unsent text, and puts them back first. */
  function change(event: MouseEvent, next: Row[]): void {
    event.preventDefault();
    if (list.current?.form) fillFields(list.current.form, { rows: [writeRows(next)] });
  }

  function add(event: MouseEvent, kind: Row["kind"]): void {
    // A slot that has been used would start from its old values.
    const slot =
      Math.max(-1, ...[...rows, ...rowsIn({ ...defaults, ...values })].map((row) => row.slot)) + 1;
    setAddedSlot(slot);
    change(event, [...rows, { slot, kind }]);
  }

  function remove(event: MouseEvent, slot: number): void {
    change(
      event,
      rows.filter((row) => row.slot !== slot),
    );
    list.current?.parentElement?.focus({ preventScroll: true });
  }

  const openedSlots = new Set(rowsIn(opened).map(({ slot }) => slot));
  const startOf = ({ slot, kind }: Row): TypedLine =>
    openedSlots.has(slot) ? lineIn(opened, slot) : blankLine(kind, usualTax);
  const lines = rows.map(({ slot }) => lineIn(typed, slot));
  const totals = runningTotals(lines, editor);
  return (
    <Card
      id="lines"
      title="Lines"
      description={describeLines(editor)}
      className="@container scroll-mt-20"
    >
      <div tabIndex={-1} onInput={readTyped} className="outline-none">
        <input
          ref={list}
          hidden
          name="rows"
          defaultValue={writeRows(rowsIn(opened))}
          onChange={(event) => setRows(readRows(event.target.value))}
        />
        {rows.map((row, index) => (
          <LineFields
            key={row.slot}
            {...row}
            editor={editor}
            number={index + 1}
            start={startOf(row)}
            typed={lines[index] ?? {}}
            amountCents={totals.amounts[index] ?? null}
            isNew={row.slot === addedSlot}
            onRemove={(event) => remove(event, row.slot)}
          />
        ))}
      </div>
      <div className="flex flex-wrap gap-2 border-t py-5">
        {ADDITIONS.map(([kind, label]) => (
          <Button
            key={kind}
            name="change"
            value={`add ${kind}`}
            onClick={(event) => add(event, kind)}
            disabled={rows.length >= MAX_LINES}
            variant="secondary"
            size="sm"
          >
            <Plus />
            {label}
          </Button>
        ))}
      </div>
      <Amounts rows={[...taxRows(totals), ["Total", totals.totalCents]]} />
      <noscript>
        <div className="mt-3 flex justify-end">
          <Button name="change" value="none" formAction="#lines" variant="ghost" size="sm">
            Update Totals
          </Button>
        </div>
      </noscript>
    </Card>
  );
}
