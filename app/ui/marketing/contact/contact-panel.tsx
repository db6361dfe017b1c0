import { Clock, type LucideIcon, Mail, MapPin, Phone } from "lucide-react";
import type { ReactNode } from "react";
import type { Copy } from "~/domain/pages/schemas";
import { useRoot } from "../../hooks/use-root";
import { buttonClass } from "../../kit/button";
import { IntroCallButton, PageButton } from "../page-link";
import { PhoneLink } from "../phone-link";
import { ServicesMenuLink } from "../services-menu-link";

interface DetailProps {
  icon: LucideIcon;
  note: string;
  children: ReactNode;
}

function Detail({ icon: Icon, note, children }: DetailProps): ReactNode {
  if (!children) return null;
  return (
    <li className="flex gap-4 border-t border-mist/20 py-4 last:pb-0 lg:items-center lg:py-5">
      <Icon className="size-5 shrink-0 max-lg:mt-1 text-lime" />
      <div className="min-w-0">
        <p className="text-lg font-semibold">{children}</p>
        <p className="text-sm text-mist">{note}</p>
      </div>
    </li>
  );
}

export function ContactPanel({
  panel,
  actions,
}: Pick<Copy<"contact">, "panel" | "actions">): ReactNode {
  const { site, frame } = useRoot();
  const { email, address } = site;
  return (
    <div className="grid grid-cols-1 grid-rows-[1fr_auto] gap-4">
      <section className="surface-ink flex flex-col rounded-card rounded-tr-[4.5rem] p-6 sm:p-8">
        <h2 className="text-2xl">{panel.heading}</h2>
        <ul className="mt-5 grid flex-1 grid-cols-1">
          <Detail icon={Phone} note={frame.officeHours}>
            <PhoneLink className="hover:text-lime" />
          </Detail>
          <Detail icon={Mail} note={panel.emailNote}>
            <a href={`mailto:${email}`} className="hover:text-lime">
              {email}
            </a>
          </Detail>
          <Detail icon={Clock} note={panel.responseNote}>
            {panel.responseTime}
          </Detail>
          <Detail icon={MapPin} note={panel.reach}>
            {address}
          </Detail>
        </ul>
      </section>
      {actions && (
        <section className="grid gap-3 sm:max-lg:grid-cols-2 rounded-card bg-lime p-6 sm:p-8">
          <h2 className="col-span-full mb-2 text-2xl">{actions.heading}</h2>
          <IntroCallButton className="col-span-full" />
          <PageButton to="/consult" label={actions.consult} />
          <ServicesMenuLink scrollsFirst className={buttonClass({ variant: "secondary" })}>
            {actions.services}
          </ServicesMenuLink>
        </section>
      )}
    </div>
  );
}
