import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { usePageLink } from "../marketing/page-link";

export function ContactLink({ className = "link" }: { className?: string }): ReactNode {
  return (
    <Link to={usePageLink("/contact") ?? "/"} className={className}>
      Contact us
    </Link>
  );
}
