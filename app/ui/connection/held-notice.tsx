import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { signInPath } from "~/web/shared/sign-in-path";
import { pathOf } from "~/web/shared/urls";
import { Notice } from "../kit/notice";
import { useInterruption } from "./interruption";

/** Stands in a form whose unsent text keeps the maintenance or sign-in page from replacing it. */
export function HeldNotice(): ReactNode {
  const interruption = useInterruption();
  const here = pathOf(useLocation());

  if (interruption === "maintenance") {
    return (
      <Notice tone="orange" title="Under Maintenance">
        What you typed is kept in this tab. Send it once the site is back.
      </Notice>
    );
  }
  if (interruption !== "sign-in") return null;
  return (
    <Notice tone="orange" title="Your sign-in has ended">
      What you typed is kept in this tab.{" "}
      <a href={signInPath(here)} className="link">
        Sign in again
      </a>{" "}
      to send it.
    </Notice>
  );
}
