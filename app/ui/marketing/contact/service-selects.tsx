import { type ReactNode, useEffect, useRef, useState } from "react";
import type { InquiryCategory } from "~/domain/leads/categories.server";
import { SelectField } from "../../kit/field";

interface Preselection {
  category?: string;
  service?: string;
}

export interface ServiceChoices {
  categories: InquiryCategory[];
  preselection: Preselection;
}

/** Without script, every service is offered under its category. With it, only the chosen one's. */
export function ServiceSelects({ categories, preselection }: ServiceChoices): ReactNode {
  const wrapper = useRef<HTMLDivElement>(null);
  const [category, setCategory] = useState<string>();

  // Read from the page, since the visitor may have chosen before the script arrived.
  useEffect(() => setCategory(wrapper.current?.querySelector("select")?.value), []);

  const detailed = categories.filter(({ services }) => services.length > 0);
  const offered = detailed.filter(({ id }) => category === undefined || id === category);
  return (
    <div ref={wrapper} className="contents">
      <SelectField
        name="serviceCategory"
        label="Service Category"
        placeholder="Select a category"
        options={categories.map(({ id, name }) => ({ value: id, label: name }))}
        defaultValue={preselection.category}
        onChange={(event) => setCategory(event.target.value)}
        className={detailed.length > 0 ? undefined : "col-span-full"}
        required
      />
      {detailed.length > 0 && (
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
      )}
    </div>
  );
}
