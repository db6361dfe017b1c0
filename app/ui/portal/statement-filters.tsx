import { Form, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import { optionsOf } from "~/domain/catalog/services";
import type { Days, NamedDays } from "~/domain/statements/period.server";
import { withQuery } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";
import { Button, ButtonLink } from "../kit/button";
import { SelectField, TextField } from "../kit/field";
import { HiddenFields } from "../kit/form";

interface StatementFiltersProps {
  path: string;
  tab?: string;
  periods: NamedDays[];
  /** The days on show. Missing when those typed made no period. */
  shown: Days | undefined;
}

export function StatementFilters({ path, tab, periods, shown }: StatementFiltersProps): ReactNode {
  const [params] = useSearchParams();
  const { services } = useRoot();
  const service = params.get("service") ?? "";
  const day = (name: keyof Days): string => shown?.[name] ?? params.get(name) ?? "";
  return (
    <div className="grid grid-cols-1 gap-4">
      <nav aria-label="Periods" className="flex flex-wrap gap-2">
        {periods.map(({ label, from, to }) => {
          const isCurrent = from === shown?.from && to === shown.to;
          return (
            <ButtonLink
              key={label}
              to={withQuery(path, { tab, from, to, service })}
              preventScrollReset
              aria-current={isCurrent || undefined}
              variant={isCurrent ? "primary" : "secondary"}
              size="sm"
            >
              {label}
            </ButtonLink>
          );
        })}
      </nav>
      <Form
        key={params.toString()}
        action={path}
        preventScrollReset
        className="grid grid-cols-2 items-end gap-3 md:grid-cols-[1fr_1fr_1.4fr_auto]"
      >
        <HiddenFields values={{ tab }} />
        <TextField name="from" type="date" label="From" defaultValue={day("from")} />
        <TextField name="to" type="date" label="To" defaultValue={day("to")} />
        <SelectField
          name="service"
          label="Service"
          placeholder="All services"
          options={optionsOf(services)}
          defaultValue={service}
        />
        <Button variant="secondary">Filter</Button>
      </Form>
    </div>
  );
}
