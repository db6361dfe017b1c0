import clsx from "clsx";
import type { ReactNode } from "react";
import { IMAGE_TYPES } from "~/domain/images/image";
import type { BrandPage } from "~/web/pages/brand.server";
import type { LogoImage } from "~/web/shared/brand";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, TextField } from "../../kit/field";
import { Form, FormActions } from "../../kit/form";
import { ResetButton } from "./reset-button";

const FORM_CLASS = "grid grid-cols-1 gap-4";
const ALT_HINT = "Read out to people who cannot see it.";

function FileField({ label, hint }: { label: string; hint: string }): ReactNode {
  return (
    <TextField
      name="file"
      type="file"
      accept={IMAGE_TYPES}
      label={label}
      hint={`${hint} PNG, JPEG, WebP or SVG, up to 10 MB.`}
    />
  );
}

function Save({ children }: { children: string }): ReactNode {
  return (
    <FormActions>
      <Button busyLabel="Saving...">{children}</Button>
    </FormActions>
  );
}

function LogoSample(props: { logo: LogoImage; caption: string; className: string }): ReactNode {
  return (
    <figure>
      <div className={clsx("grid h-24 place-items-center rounded-control border", props.className)}>
        <img {...props.logo} alt="" className="logo" />
      </div>
      <figcaption className="mt-1.5 text-sm text-muted">
        {props.caption}
        {props.logo.style && ", with a plate behind it so that it shows"}
      </figcaption>
    </figure>
  );
}

export function LogoCard({ logo, logoOnDark, logoOnLight, isSet }: BrandPage): ReactNode {
  return (
    <Card
      title="Logo"
      description="Takes the place of the dial and your name."
      actions={isSet.logo && <ResetButton part="logo">Reset Logo</ResetButton>}
    >
      {logoOnDark && logoOnLight && (
        <div className="mb-5 grid grid-cols-1 gap-x-8 gap-y-4 sm:grid-cols-2">
          <LogoSample logo={logoOnDark} caption="On the site" className="bg-ink" />
          <LogoSample logo={logoOnLight} caption="In mail and PDFs" className="bg-paper" />
        </div>
      )}
      <EditForm
        intent="logo"
        saved={logo}
        acceptsFiles
        className={`${FORM_CLASS} gap-x-8 sm:grid-cols-2`}
      >
        <FileField label="Logo file" hint="Best with a transparent background." />
        <TextField name="alt" label="Logo description" hint={ALT_HINT} />
        <Checkbox
          name="showsName"
          label="Write the agency's name beside it"
          hint="For a symbol with no words."
        />
        <Save>Save Logo</Save>
      </EditForm>
    </Card>
  );
}

export function IconCard({ iconPath, isSet }: BrandPage): ReactNode {
  return (
    <Card
      title="Icon"
      description="Shown in browser tabs and on a phone's home screen."
      actions={isSet.icon && <ResetButton part="icon">Reset Icon</ResetButton>}
    >
      <img
        src={iconPath}
        alt="The present icon"
        width={72}
        height={72}
        className="mb-5 rounded-card border"
      />
      <Form intent="icon" acceptsFiles resetOnSuccess className={FORM_CLASS}>
        <FileField label="Icon file" hint="Best square, and 180 pixels or more." />
        <Save>Save Icon</Save>
      </Form>
    </Card>
  );
}

export function ShareCard({ share, sharePath, isSet }: BrandPage): ReactNode {
  return (
    <Card
      title="Share image"
      description="Shown with a link to your site in chats and on social sites."
      actions={isSet.share && <ResetButton part="share">Reset Share Image</ResetButton>}
    >
      <img
        src={sharePath}
        alt="The present share card"
        width={320}
        height={168}
        className="mb-5 rounded-control border"
      />
      <EditForm intent="share" saved={share} acceptsFiles className={FORM_CLASS}>
        <FileField label="Share image file" hint="Cropped to 1200 × 630 pixels." />
        <TextField name="alt" label="Share image description" hint={ALT_HINT} />
        <Save>Save Share Image</Save>
      </EditForm>
    </Card>
  );
}
