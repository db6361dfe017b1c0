import { type ReactNode, useEffect, useRef, useState } from "react";
import { INQUIRY_CATEGORIES } from "~/domain/leads/categories";
import { SelectField } from "../../kit/field";

export interface Preselection {
  category?: string;
  service?: string;
}

const CATEGORY_OPTIONS = INQUIRY_CATEGORIES.map(({ id, name }) => ({ value: id, label: name }));

/** Without script, every service is offered under its category. With it, only the chosen one's. */
export function ServiceSelects({ preselection }: { preselection: Preselection }): ReactNode {
  const wrapper = useRef<HTMLDivElement>(null);
  const [category, setCategory] = useState<string>();

  // Read from the page, since the visitor may have chosen before the script arrived.
  useEffect(() => setCategory(wrapper.current?.querySelector("select")?.value), []);

  const offered = INQUIRY_CATEGORIES.filter(({ id }) => category === undefined || id === category);
  return (
    <div ref={wrapper} className="contents">
      <SelectField
        name="serviceCategory"
        label="Service Category"
        placeholder="Select a category"
        options={CATEGORY_OPTIONS}
        defaultValue={preselection.category}
        onChange={(event) => setCategory(event.target.value)}
        required
      />
      <SelectField
        name="specificService"
        label="Specific Service (optional)"
        placeholder={category === "" ? "Select a category first" : "Select a service"}
        options={offered.map(({ name, services }) => ({
          label: name,
          options: services.map((service) => ({ value: service, label: service })),
        }))}
        defaultValue={preselection.service}
        disabled={category === ""}
      />
    </div>
  );
}
