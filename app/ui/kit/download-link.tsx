import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { type ButtonLook, buttonClass } from "./button";

interface DownloadLinkProps extends ButtonLook {
  href: string;
  /** For screen readers, where several links read the same. */
  label?: string;
  children: ReactNode;
}

/** A plain link, since the router would try to show the file as a page. */
export function DownloadLink({ href, label, children, ...look }: DownloadLinkProps): ReactNode {
  return (
    <a
      href={href}
      aria-label={label}
      className={buttonClass({ variant: "secondary", size: "sm", ...look })}
    >
      <Download />
      {children}
    </a>
  );
}
