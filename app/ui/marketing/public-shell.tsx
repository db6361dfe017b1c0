import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { SignInLink } from "../account/sign-in-link";
import { useRoot } from "../hooks/use-root";
import { buttonClass } from "../kit/button";
import { ActionButton } from "../kit/form";
import { Logo } from "../kit/logo";

export function PublicShell({ children }: { children: ReactNode }): ReactNode {
  const { site, user } = useRoot();
  return (
    <>
      <header className="surface-ink">
        <div className="site-width flex items-center justify-between gap-4 py-4">
          <Logo name={site.name} />
          {user && <Link to="/consultant">Client Portal</Link>}
          {user ? (
            <ActionButton action="/logout" variant="outline">
              Sign Out
            </ActionButton>
          ) : (
            <SignInLink className={buttonClass({ variant: "accent", size: "sm" })}>
              Sign In
            </SignInLink>
          )}
        </div>
      </header>
      <main id="main">{children}</main>
    </>
  );
}
