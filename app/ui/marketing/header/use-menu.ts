import { useLocation } from "@remix-run/react";
import { type RefObject, useEffect, useRef } from "react";

const OPEN_SERVICES_EVENT = "open-services-menu";

/** Opens the services in whichever menu this screen shows. */
export function openServicesMenu(): void {
  window.dispatchEvent(new Event(OPEN_SERVICES_EVENT));
}

function openServices(menu: HTMLDetailsElement): void {
  const isOnScreen = menu.getClientRects().length > 0;
  if (!isOnScreen) return;
  const services = menu.querySelector<HTMLDetailsElement>("[data-services]") ?? menu;
  menu.open = true;
  services.open = true;
  services.querySelector("summary")?.focus({ preventScroll: true });
}

/**
 * Adds to a `<details>` menu what needs script: it opens on the page event, and closes on Escape,
 * on a chosen link, and when the pointer or the focus goes elsewhere.
 */
export function useMenu(): RefObject<HTMLDetailsElement> {
  const element = useRef<HTMLDetailsElement>(null);
  const { key } = useLocation();
  const shownKey = useRef(key);

  useEffect(() => {
    // Not on arrival: the visitor may have opened it before the script came.
    if (element.current && shownKey.current !== key) element.current.open = false;
    shownKey.current = key;
  }, [key]);

  useEffect(() => {
    const menu = element.current;
    if (!menu) return;
    const listening = new AbortController();
    const { signal } = listening;

    const closeIfOutside = ({ target }: Event): void => {
      if (!menu.contains(target as Node)) menu.open = false;
    };
    const closeOnLink = ({ target }: Event): void => {
      if ((target as Element).closest("a")) menu.open = false;
    };
    const closeOnEscape = (event: KeyboardEvent): void => {
      if (event.key !== "Escape" || !menu.open) return;
      if (menu.contains(document.activeElement)) menu.querySelector("summary")?.focus();
      menu.open = false;
    };

    window.addEventListener(OPEN_SERVICES_EVENT, () => openServices(menu), { signal });
    document.addEventListener("pointerdown", closeIfOutside, { signal });
    document.addEventListener("focusin", closeIfOutside, { signal });
    document.addEventListener("keydown", closeOnEscape, { signal });
    menu.addEventListener("click", closeOnLink, { signal });
    return () => listening.abort();
  }, []);

  return element;
}
