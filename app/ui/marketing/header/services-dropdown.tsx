import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight, ChevronDown } from "lucide-react";
import { type MouseEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { useRoot } from "../../hooks/use-root";
import { GroupMark } from "../group-mark";
import { usePageLink } from "../page-link";
import { ServiceLinks } from "./service-links";
import { useMenu } from "./use-menu";

const CLOSE_DELAY_MS = 300;

export function ServicesDropdown(): ReactNode {
  const { menu: groups, servicesLabel, allServicesLabel } = useRoot().frame;
  const overview = usePageLink("/services");
  const isLone = groups.length === 1;
  const menu = useMenu();
  const closeTimer = useRef<number>();
  const wasOpenedByHover = useRef(false);

  function openOnHover(event: PointerEvent<HTMLDetailsElement>): void {
    if (event.pointerType !== "mouse") return;
    window.clearTimeout(closeTimer.current);
    wasOpenedByHover.current = !event.currentTarget.open;
    event.currentTarget.open = true;
  }

  function closeSoon({ pointerType, currentTarget }: PointerEvent<HTMLDetailsElement>): void {
    if (pointerType !== "mouse") return;
    closeTimer.current = window.setTimeout(() => (currentTarget.open = false), CLOSE_DELAY_MS);
  }

  /** Somebody who points at the menu and then clicks it means to open it, not to shut it. */
  function keepOpenAfterHover(event: MouseEvent): void {
    const isByPointer = event.detail > 0;
    if (isByPointer && wasOpenedByHover.current && menu.current?.open) event.preventDefault();
    wasOpenedByHover.current = false;
  }

  return (
    <details ref={menu} className="group" onPointerEnter={openOnHover} onPointerLeave={closeSoon}>
      <summary className="header-link group-open:text-lime" onClick={keepOpenAfterHover}>
        {servicesLabel}
        <ChevronDown className="size-4 transition-transform group-open:rotate-180" />
      </summary>
      <div className="services-panel absolute inset-x-0 top-full max-h-[calc(100dvh-var(--header-height))] overflow-y-auto border-y border-ink-soft bg-ink shadow-float">
        <div className="site-width grid grid-cols-4 gap-8 py-9">
          {groups.map((group) => (
            <div
              key={group.id}
              className={clsx("row-span-3 grid grid-rows-subgrid gap-0", isLone && "col-span-full")}
            >
              <p className="flex items-center gap-2.5 font-display text-xl font-semibold">
                <GroupMark color={group.color} />
                {group.name}
              </p>
              <p className="mt-1.5 mb-3 border-b border-ink-soft pb-4 text-sm text-mist">
                {group.blurb}
              </p>
              <ServiceLinks group={group} inColumns={isLone} />
            </div>
          ))}
        </div>
        {overview && allServicesLabel && (
          <div className="bg-ink-soft">
            <div className="site-width py-2">
              <Link to={overview} className="arrow-link text-sm text-lime">
                {allServicesLabel}
                <ArrowRight />
              </Link>
            </div>
          </div>
        )}
      </div>
    </details>
  );
}
