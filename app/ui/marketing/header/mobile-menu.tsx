import { ChevronDown, Menu, X } from "lucide-react";
import type { ReactNode } from "react";
import { useRoot } from "../../hooks/use-root";
import { GroupMark } from "../group-mark";
import { PhoneLink } from "../phone-link";
import { NavLinks } from "./nav-links";
import { ServiceLinks } from "./service-links";
import { useMenu } from "./use-menu";

function ServiceGroups(): ReactNode {
  const { menu, servicesLabel } = useRoot().frame;
  return (
    <details data-services className="group/services">
      <summary className="drawer-link">
        {servicesLabel}
        <ChevronDown className="size-5 transition-transform group-open/services:rotate-180" />
      </summary>
      <div className="border-b border-ink-soft py-2">
        {menu.map((group) =>
          menu.length === 1 ? (
            <div key={group.id} className="[&_a]:py-2.5">
              <ServiceLinks group={group} />
            </div>
          ) : (
            <details key={group.id} name="service-group" className="group/one">
              <summary className="flex min-h-12 items-center gap-3 font-semibold">
                <GroupMark color={group.color} />
                {group.name}
                <ChevronDown className="mr-0.5 ml-auto size-4 transition-transform group-open/one:rotate-180" />
              </summary>
              <div className="pb-2 pl-6.5 [&_a]:py-2.5">
                <ServiceLinks group={group} />
              </div>
            </details>
          ),
        )}
      </div>
    </details>
  );
}

export function MobileMenu({ className }: { className: string }): ReactNode {
  const { officeHours } = useRoot().frame;
  return (
    <details ref={useMenu()} className={`drawer group ${className}`}>
      <summary className="-mr-2 grid size-11 place-items-center rounded-full">
        <Menu className="size-6 group-open:hidden" />
        <X className="hidden size-6 group-open:block" />
        <span className="sr-only">Menu</span>
      </summary>
      <nav aria-label="Main">
        <NavLinks linkClass="drawer-link">
          <ServiceGroups />
        </NavLinks>
        <p className="mt-auto pt-8 text-sm text-mist">
          <PhoneLink className="block py-1 font-display text-xl font-semibold text-lime" />
          {officeHours}
        </p>
      </nav>
    </details>
  );
}
