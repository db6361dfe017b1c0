import type { MouseEvent, ReactNode } from "react";
import { openServicesMenu } from "./header/use-menu";
import { usePageLink } from "./page-link";
import { scrollToTop } from "./scroll";

const OPEN_AFTER_SCROLL_MS = 300;

interface ServicesMenuLinkProps {
  scrollsFirst?: boolean;
  className: string;
  children: string;
}

/** A link to the list of services, which script turns into opening the header's menu. */
export function ServicesMenuLink({
  scrollsFirst,
  className,
  children,
}: ServicesMenuLinkProps): ReactNode {
  const target = usePageLink("/services");
  if (!target || !children) return null;

  function openMenu(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (!scrollsFirst) return openServicesMenu();
    scrollToTop();
    setTimeout(openServicesMenu, OPEN_AFTER_SCROLL_MS);
  }

  return (
    <a href={target} onClick={openMenu} className={className}>
      {children}
    </a>
  );
}
