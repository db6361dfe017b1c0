import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { type ButtonLook, buttonClass } from "../kit/button";

/** A plain link, since the router would try to show the file as a page. */
export function DownloadLink({
  href,
  children,
  ...look
}: ButtonLook & { href: string; children: ReactNode }): ReactNode {
  return (
    <a href={href} className={buttonClass({ variant: "secondary", size: "sm", ...look })}>
      <Download />
      {children}
    </a>
  );
}
