import { CalendarOff } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatInstant } from "~/domain/basics/format";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import type { Picker } from "~/domain/scheduling/picker.server";
import { EmptyState } from "../kit/empty-state";
import { Form, type FormProps } from "../kit/form";
import { useFormState } from "../kit/form-state";
import { formatDay, MonthGrid, MoreDaysLink } from "./month-grid";

interface SlotProps {
  slot: string;
  isChosen: boolean;
  onChoose?: (slot: string) => void;
  children: string;
}

function Slot({ slot, isChosen, onChoose, children }: SlotProps): ReactNode {
  return (
    <label className="relative grid min-h-11 place-items-center rounded-control border border-edge/60 text-sm font-semibold tabular-nums outline-offset-2 outline-brand transition-colors hover:border-ink has-checked:border-ink has-checked:bg-lime has-checked:ring-1 has-focus-visible:outline-2">
      <input
        type="radio"
        name="startsAt"
        value={slot}
        defaultChecked={isChosen}
        onChange={() => onChoose?.(slot)}
        className="absolute inset-0 size-full cursor-pointer opacity-0"
      />
      {children}
    </label>
  );
}

function Times({ day, picker }: { day: string; picker: Picker }): ReactNode {
  const { idPrefix, values, isUnanswered } = useFormState();
  const { slots, timeZone } = picker;
  const [chosen, setChosen] = useState<string>();
  // A booking whose answer was lost has taken its own time off the list. Sending that time again
  // acts once, whereas picking another would book twice.
  const sent = isUnanswered && chosen && !slots.includes(chosen) && chosen;
  // On the night that clocks go back, two slots can read the same.
  const readings = new Set(slots.map((slot) => formatInstant(slot, timeZone, "clock")));
  const style = readings.size < slots.length ? "time" : "clock";
  return (
    <fieldset id={`${idPrefix}startsAt`} className="grid gap-2">
      <legend className="mb-3 pt-1.5">
        <span className="block font-display text-lg font-semibold">{formatDay(day)}</span>
        <span className="text-sm text-muted">Times in {timeZoneLabel(timeZone)}</span>
      </legend>
      {sent && (
        <Slot slot={sent} isChosen>
          {formatInstant(sent, timeZone)}
        </Slot>
      )}
      <div className="grid grid-cols-[repeat(auto-fill,minmax(5.5rem,1fr))] gap-2">
        {slots.map((slot) => (
          <Slot key={slot} slot={slot} isChosen={values?.startsAt === slot} onChoose={setChosen}>
            {formatInstant(slot, timeZone, style)}
          </Slot>
        ))}
      </div>
    </fieldset>
  );
}

interface TimeChooserProps extends Pick<FormProps, "intent" | "hidden"> {
  picker: Picker;
  zoneForm?: ReactNode;
  /** What to do about a month with no free time. */
  whenFull: ReactNode;
  /** The rest of the form, with its button. */
  children: ReactNode;
}

/** A month beside a form that posts one of the picked day's times as `startsAt`. Needs a `@container`. */
export function TimeChooser(props: TimeChooserProps): ReactNode {
  const { picker, zoneForm, whenFull, children, ...form } = props;
  const { picked } = picker.grid;
  return (
    <div className="grid gap-8 @2xl:grid-cols-[19rem_1fr] @4xl:grid-cols-[22rem_1fr] @4xl:gap-12">
      <div className="grid content-start gap-5">
        <MonthGrid view={picker.grid} purpose="slots" />
        {picker.monthWithMore && <MoreDaysLink month={picker.monthWithMore} />}
        {zoneForm}
      </div>
      <Form {...form} className="grid content-start gap-4">
        {picked ? (
          <>
            <Times day={picked} picker={picker} />
            {children}
          </>
        ) : (
          <EmptyState icon={CalendarOff} title="No free times this month">
            {whenFull}
          </EmptyState>
        )}
      </Form>
    </div>
  );
}
