import { type ReactNode, useState } from "react";
import { MAX_FILES } from "~/domain/submissions/uploads";
import { TextArea, TextField } from "../kit/field";
import { type FailureToast, Form } from "../kit/form";
import { SubmitWhen } from "../kit/submit-when";

export function AttachmentsField(): ReactNode {
  return (
    <TextField
      name="files"
      type="file"
      multiple
      label="Attachments (optional)"
      hint={`Up to ${MAX_FILES} files of 10 MB each.`}
    />
  );
}

interface DraftFormProps extends Pick<FailureToast, "failureText"> {
  intent: string;
  name: string;
  label: string;
  hint?: string;
  submitLabel: string;
  variant?: "primary" | "secondary";
  acceptsFiles?: boolean;
  /** Controls with a button that names an intent of its own. The form must be its route's first. */
  tools?: ReactNode;
}

/** A box to write in. Its draft outlasts reloads of the page's data, and is cleared once sent. */
export function DraftForm(props: DraftFormProps): ReactNode {
  const { intent, name, label, hint, submitLabel, variant, acceptsFiles, tools } = props;
  const [sentCount, setSentCount] = useState(0);
  return (
    <Form
      key={sentCount}
      {...(tools ? { name: intent } : { intent })}
      acceptsFiles={acceptsFiles}
      failureText={props.failureText}
      keepScroll
      onSuccess={() => setSentCount(sentCount + 1)}
    >
      <TextArea name={name} label={label} hint={hint} />
      {tools}
      {acceptsFiles && <AttachmentsField />}
      <SubmitWhen
        isReady={(values) => String(values.get(name)).trim() !== ""}
        variant={variant}
        busyLabel="Sending..."
      >
        {submitLabel}
      </SubmitWhen>
    </Form>
  );
}
