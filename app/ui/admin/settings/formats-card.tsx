import type { ReactNode } from "react";
import { currencyCode } from "~/domain/basics/currency";
import type { Formats } from "~/domain/basics/formats";
import { useRoot } from "../../hooks/use-root";
import { ButtonLink } from "../../kit/button";
import { Card, Facts } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import type { Option } from "../../kit/field";

export const FORMAT_CHOICES: { name: keyof Formats; label: string; options: Option[] }[] = [
  {
    name: "clock",
    label: "Clock",
    options: [
      { value: "12", label: "12-hour (2:30 PM)" },
      { value: "24", label: "24-hour (14:30)" },
    ],
  },
  {
    name: "firstWeekday",
    label: "First Day of the Week",
    options: [
      { value: "sunday", label: "Sunday" },
      { value: "monday", label: "Monday" },
      { value: "saturday", label: "Saturday" },
    ],
  },
  {
    name: "dateOrder",
    label: "Order of Dates",
    options: [
      { value: "mdy", label: "Month first (Mar 31, 2027)" },
      { value: "dmy", label: "Day first (31 Mar 2027)" },
      { value: "ymd", label: "Year first (2027-03-31)" },
    ],
  },
  {
    name: "paper",
    label: "Paper Size",
    options: [
      { value: "letter", label: "US Letter" },
      { value: "a4", label: "A4" },
    ],
  },
];

export function FormatsCard(): ReactNode {
  const { formats } = useRoot();
  const chosen = FORMAT_CHOICES.map(({ name, label, options }): [string, ReactNode] => [
    label,
    options.find(({ value }) => value === formats[name])?.label,
  ]);
  return (
    <Card id="formats" title="Currency, Formats and Tax">
      <Facts facts={[["Currency", currencyCode()], ...chosen]} />
      <div className="mt-5 flex flex-wrap gap-2">
        <DialogLink to="formats">Change Currency and Formats</DialogLink>
        <ButtonLink to="/admin/settings/tax" variant="secondary" size="sm">
          Tax Rates
        </ButtonLink>
      </div>
    </Card>
  );
}
