import type { ReactNode } from "react";
import type { UnsentForm as Unsent } from "~/web/shared/messages";
import { Button } from "../kit/button";
import { Notice } from "../kit/notice";

/** A form that was refused at the door, posted without script: its text, and a way to send it again. */
export function UnsentForm({
  unsent,
  children,
}: {
  unsent: Unsent;
  children: ReactNode;
}): ReactNode {
  return (
    <form method="post" data-unsent className="grid grid-cols-1 gap-4">
      <Notice tone="orange" title="Your form was not sent">
        Keep this page open. {children} {unsent.hadFiles && "Its files were not kept."}
      </Notice>
      {unsent.fields.map(([name, value], index) => (
        <input key={index} type="hidden" name={name} value={value} />
      ))}
      <textarea
        aria-label="What you typed"
        readOnly
        rows={6}
        value={unsent.text}
        className="control"
      />
      <Button>Send Again</Button>
    </form>
  );
}
