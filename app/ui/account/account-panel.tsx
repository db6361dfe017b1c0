import { Link } from "@remix-run/react";
import type { MouseEventHandler, ReactNode } from "react";
import { withQuery } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";
import { SignInForm } from "./sign-in-form";
import { SignUpForm } from "./sign-up-form";

export type AccountMode = "signIn" | "signUp";

export function useAccountHeading(mode: AccountMode): { title: string; description: string } {
  const description = useRoot().frame.account[mode];
  return { title: mode === "signIn" ? "Sign In" : "Create Account", description };
}

const OTHER_MODE = {
  signIn: { question: "Don't have an account?", label: "Create Account", path: "/signup" },
  signUp: { question: "Already have an account?", label: "Sign In", path: "/login" },
};

interface AccountPanelProps {
  mode: AccountMode;
  redirectTo?: string;
  /** Lets the dialog switch mode in place of following the link. */
  onToggle?: MouseEventHandler;
}

/** What the sign-in dialog and the two plain pages share. */
export function AccountPanel({ mode, redirectTo, onToggle }: AccountPanelProps): ReactNode {
  const other = OTHER_MODE[mode];
  return (
    <div className="grid grid-cols-1 gap-5">
      {mode === "signIn" ? (
        <SignInForm redirectTo={redirectTo} />
      ) : (
        <SignUpForm redirectTo={redirectTo} />
      )}
      <p className="border-t pt-5 text-center text-sm text-muted">
        {other.question}{" "}
        <Link to={withQuery(other.path, { redirectTo })} onClick={onToggle} className="link">
          {other.label}
        </Link>
      </p>
    </div>
  );
}
