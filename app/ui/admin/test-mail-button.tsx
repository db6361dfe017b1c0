import type { ReactNode } from "react";
import { ActionButton } from "../kit/form";

export function TestMailButton(): ReactNode {
  return (
    <ActionButton intent="testMail" busyLabel="Sending...">
      Send Test Message
    </ActionButton>
  );
}
