import type { ReactNode } from "react";
import { type NamedService, optionsOf } from "~/domain/catalog/services";
import { SelectField } from "./field";
import { HiddenFields } from "./form";

/** Asks for a service, unless there is only one. */
export function ServiceField({ services }: { services: NamedService[] }): ReactNode {
  if (services.length === 1) return <HiddenFields values={{ service: services[0]?.id }} />;
  return (
    <SelectField
      name="service"
      label="Service"
      placeholder="Select a service"
      options={optionsOf(services)}
    />
  );
}
