import { useLocation, useNavigate } from "@remix-run/react";
import { type ComponentType, type MouseEvent, type ReactNode, useState } from "react";
import { withQuery } from "~/web/shared/urls";
import type { SignInDialogProps } from "./sign-in-dialog";

interface SignInLinkProps {
  /** Where to go afterwards; the home page by default. */
  redirectTo?: string;
  className?: string;
  children: ReactNode;
}

interface OpenDialog {
  Dialog: ComponentType<SignInDialogProps>;
  locationKey: string;
}

/** A link to `/login` that script turns into the dialog, whose code loads only when it is wanted. */
export function SignInLink({ redirectTo, className, children }: SignInLinkProps): ReactNode {
  const locationKey = useLocation().key;
  const navigate = useNavigate();
  const [open, setOpen] = useState<OpenDialog | null>(null);
  const href = withQuery("/login", { redirectTo });

  async function openDialog(event: MouseEvent): Promise<void> {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    try {
      setOpen({ Dialog: (await import("./sign-in-dialog")).SignInDialog, locationKey });
    } catch {
      navigate(href);
    }
  }

  return (
    <>
      <a href={href} onClick={openDialog} className={className}>
        {children}
      </a>
      {open?.locationKey === locationKey && (
        <open.Dialog redirectTo={redirectTo} onClose={() => setOpen(null)} />
      )}
    </>
  );
}
