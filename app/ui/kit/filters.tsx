import { Form, Link, useSearchParams } from "@remix-run/react";
import clsx from "clsx";
import type { ReactNode } from "react";
import { Button } from "./button";
import { type Option, SelectField, TextField } from "./field";
import { HiddenFields } from "./form";

interface FiltersProps {
  /** The label of the search box, which sets `q`. */
  search?: string;
  selects?: { name: string; label: string; all: string; options: readonly Option[] }[];
  /** Parameters to carry along, such as the open tab. */
  keep?: string[];
  /** Further fields. */
  children?: ReactNode;
}

/** A list's search box and filters, held in the URL. */
export function Filters({ search, selects = [], keep = [], children }: FiltersProps): ReactNode {
  const [params] = useSearchParams();
  return (
    <Form
      key={params.toString()}
      method="get"
      role="search"
      className="flex flex-wrap items-end gap-3"
    >
      <HiddenFields values={Object.fromEntries(keep.map((name) => [name, params.get(name)]))} />
      {search && (
        <TextField
          name="q"
          type="search"
          label={search}
          hideLabel
          placeholder={search}
          defaultValue={params.get("q") ?? ""}
          className={clsx("flex-3", selects.length > 0 && "basis-60")}
        />
      )}
      {selects.map(({ name, label, all, options }) => (
        <SelectField
          key={name}
          {...{ name, label, options }}
          hideLabel
          placeholder={all}
          defaultValue={params.get(name) ?? ""}
          className="flex-1 basis-36"
        />
      ))}
      {children}
      <Button variant="secondary">{search ? "Search" : "Filter"}</Button>
    </Form>
  );
}

interface TabsProps {
  label: string;
  tabs: { label: string; to: string; isCurrent: boolean }[];
}

/** Links between the views of one page. */
export function Tabs({ label, tabs }: TabsProps): ReactNode {
  return (
    <nav aria-label={label} className="flex flex-wrap gap-x-6 border-b">
      {tabs.map((tab) => (
        <Link
          key={tab.to}
          to={tab.to}
          preventScrollReset
          aria-current={tab.isCurrent ? "page" : undefined}
          className={clsx(
            "-mb-px border-b-2 py-2.5 text-[0.95rem] font-semibold",
            tab.isCurrent ? "border-ink" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {tab.label}
        </Link>
      ))}
    </nav>
  );
}
