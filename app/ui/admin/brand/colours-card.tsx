import type { FormEvent, ReactNode } from "react";
import type { Adjustment } from "~/domain/brand/palette";
import type { BrandPage } from "~/web/pages/brand.server";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { TextField } from "../../kit/field";
import { FormActions } from "../../kit/form";
import { ResetButton } from "./reset-button";

/** Keeps a text field and its picker in step. */
function copyTo(name: string): (event: FormEvent<HTMLInputElement>) => void {
  return ({ currentTarget: { form, value } }) => {
    const other = form?.elements.namedItem(name);
    if (other instanceof HTMLInputElement && /^#[0-9a-f]{6}$/i.test(value)) other.value = value;
  };
}

function ColourField(props: { name: "accent" | "dark"; label: string; hint: string }): ReactNode {
  const picker = `${props.name}Picked`;
  return (
    <div className="flex items-start gap-3">
      <TextField {...props} spellCheck={false} onInput={copyTo(picker)} className="flex-1" />
      <TextField
        name={picker}
        type="color"
        label={`Pick the ${props.name}`}
        hideLabel
        onInput={copyTo(props.name)}
        className="mt-6.5 w-14 shrink-0"
      />
    </div>
  );
}

function Swatch({ label, colour }: { label: string; colour: string }): ReactNode {
  return (
    <span className="flex items-center gap-2">
      <span className="size-7 rounded-full border border-edge" style={{ background: colour }} />
      <span>
        <span className="block text-xs text-muted">{label}</span> {colour}
      </span>
    </span>
  );
}

function Adjustments({ adjustments }: { adjustments: Adjustment[] }): ReactNode {
  return (
    <div className="mt-6 border-t pt-5 text-sm">
      <h3 className="text-base">Adjusted for contrast</h3>
      <p className="mt-1 text-muted">
        Text would be hard to read with your colour in these places, so another shade is used.
      </p>
      <ul className="mt-3 grid gap-3">
        {adjustments.map(({ where, chosen, used }) => (
          <li key={where} className="flex flex-wrap items-center gap-x-6 gap-y-1">
            <span className="w-full font-semibold sm:w-56">{where}</span>{" "}
            <Swatch label="You chose" colour={chosen} /> <Swatch label="Shown as" colour={used} />
          </li>
        ))}
      </ul>
    </div>
  );
}

export function ColoursCard({ colours, adjustments, isSet }: BrandPage): ReactNode {
  return (
    <Card
      title="Colours"
      description="Pick two, or type them as #1a73e8, rgb(26, 115, 232) or navy. Every other shade follows, the artwork too."
      actions={isSet.colours && <ResetButton part="colours">Reset Colours</ResetButton>}
    >
      <EditForm
        intent="colours"
        saved={colours}
        className="grid grid-cols-1 gap-x-8 gap-y-4 sm:grid-cols-2"
      >
        <ColourField name="accent" label="Accent colour" hint="Buttons, highlights and links." />
        <ColourField name="dark" label="Dark colour" hint="The header, dark sections and text." />
        <FormActions>
          <Button busyLabel="Saving...">Save Colours</Button>
        </FormActions>
      </EditForm>
      {adjustments.length > 0 && <Adjustments adjustments={adjustments} />}
    </Card>
  );
}
