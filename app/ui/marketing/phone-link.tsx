import type { ReactNode } from "react";
import { telHref } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";

/** Dials the agency. Shows the number unless given other content. */
export function PhoneLink(props: { className?: string; children?: ReactNode }): ReactNode {
  const { phone } = useRoot().site;
  return (
    <a href={telHref(phone)} className={props.className}>
      {props.children ?? phone}
    </a>
  );
}
