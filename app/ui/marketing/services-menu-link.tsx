import type { MouseEvent, ReactNode } from "react";
import { openServicesMenu } from "./header/use-menu";
import { scrollToTop } from "./scroll";

const OPEN_AFTER_SCROLL_MS = 300;

interface ServicesMenuLinkProps {
  scrollsFirst?: boolean;
  className: string;
  children: ReactNode;
}

/** A link to the list of services, which script turns into opening the header's menu. */
export function ServicesMenuLink({
  scrollsFirst,
  className,
  children,
}: ServicesMenuLinkProps): ReactNode {
  function openMenu(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (!scrollsFirst) return openServicesMenu();
    scrollToTop();
    setTimeout(openServicesMenu, OPEN_AFTER_SCROLL_MS);
  }

  return (
    <a href="/services" onClick={openMenu} className={className}>
      {children}
    </a>
  );
}
