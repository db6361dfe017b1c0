import { Form, useSearchParams } from "@remix-run/react";
import type { ReactNode } from "react";
import type { Days, NamedDays } from "~/domain/statements/period.server";
import { withQuery } from "~/web/shared/urls";
import { useServiceName } from "../hooks/use-services";
import { Button, ButtonLink } from "../kit/button";
import { SelectField, TextField } from "../kit/field";
import { HiddenFields } from "../kit/form";

interface StatementFiltersProps {
  path: string;
  tab?: string;
  periods: NamedDays[];
  services: string[];
  /** The days on show. Missing when those typed made no period. */
  shown: Days | undefined;
}

export function StatementFilters({
  path,
  tab,
  periods,
  services,
  shown,
}: StatementFiltersProps): ReactNode {
  const [params] = useSearchParams();
  const serviceName = useServiceName();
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
        {services.length > 1 && (
          <SelectField
            name="service"
            label="Service"
            placeholder="All services"
            options={services.map((id) => ({ value: id, label: serviceName(id) }))}
            defaultValue={service}
          />
        )}
        <Button
          variant="secondary"
          className={services.length > 1 ? undefined : "justify-self-start"}
        >
          Filter
        </Button>
      </Form>
    </div>
  );
}
