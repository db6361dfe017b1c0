import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { CLOSE_BUTTON_CLASS, Modal } from "../kit/dialog";
import { type AccountMode, AccountPanel, useAccountHeading } from "./account-panel";

export interface SignInDialogProps {
  redirectTo?: string;
  onClose: () => void;
}

export function SignInDialog({ redirectTo, onClose }: SignInDialogProps): ReactNode {
  const [mode, setMode] = useState<AccountMode>("signIn");
  const closeButton = (
    <button type="button" aria-label="Close" onClick={onClose} className={CLOSE_BUTTON_CLASS}>
      <X className="size-5" />
    </button>
  );
  // In the body, since the link that opened it may sit in a menu that has closed.
  return createPortal(
    <Modal {...useAccountHeading(mode)} size="sm" closeButton={closeButton} onClose={onClose}>
      <AccountPanel
        mode={mode}
        redirectTo={redirectTo}
        onToggle={(event) => {
          event.preventDefault();
          setMode(mode === "signIn" ? "signUp" : "signIn");
        }}
      />
    </Modal>,
    document.body,
  );
}
