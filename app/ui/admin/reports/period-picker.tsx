import { Form, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Filter } from "~/domain/reports/month-end/report";
import type { PickedPeriod } from "~/web/pages/reports.server";
import { reportPath } from "~/web/shared/report-paths";
import { Badge } from "../../kit/badge";
import { Button, ButtonLink } from "../../kit/button";
import { TextField } from "../../kit/field";
import { HiddenFields } from "../../kit/form";
import { Notice } from "../../kit/notice";

interface PeriodPickerProps extends PickedPeriod {
  /** The page under /admin/reports that shows it, or null for the overview. */
  name: string | null;
  filter?: Filter;
}

export function PeriodPicker({
  name,
  filter = {},
  choices,
  shown,
  problem,
}: PeriodPickerProps): ReactNode {
  const [params] = useSearchParams();
  const day = (end: "from" | "to"): string => shown?.[end] ?? params.get(end) ?? "";
  return (
    <div className="grid grid-cols-1 gap-4">
      <nav aria-label="Periods" className="flex flex-wrap gap-2">
        {choices.map((days) => {
          const isCurrent = days.from === shown?.from && days.to === shown.to;
          return (
            <ButtonLink
              key={days.label}
              to={reportPath(name, days, filter)}
              preventScrollReset
              aria-current={isCurrent || undefined}
              variant={isCurrent ? "primary" : "secondary"}
              size="sm"
            >
              {days.label}
            </ButtonLink>
          );
        })}
      </nav>
      <Form
        key={params.toString()}
        action={reportPath(name, null)}
        preventScrollReset
        className="grid max-w-xl grid-cols-2 items-end gap-3 sm:grid-cols-[1fr_1fr_auto]"
      >
        <TextField name="from" type="date" label="From" defaultValue={day("from")} />
        <TextField name="to" type="date" label="To" defaultValue={day("to")} />
        <HiddenFields values={filter} />
        <Button variant="secondary" className="max-sm:col-span-2">
          Show
        </Button>
      </Form>
      {shown ? (
        <p className="flex flex-wrap items-center gap-2 font-semibold">
          {shown.label}
          {shown.isClosed && <Badge tone="green">Books closed</Badge>}
        </p>
      ) : (
        <div role="alert">
          <Notice tone="red">{problem}</Notice>
        </div>
      )}
    </div>
  );
}
