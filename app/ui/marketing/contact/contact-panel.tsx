import { Clock, type LucideIcon, Mail, MapPin, Phone } from "lucide-react";
import type { ReactNode } from "react";
import { OFFICE_HOURS } from "~/content/navigation";
import type { ContactCopy } from "~/content/pages/contact";
import { useRoot } from "../../hooks/use-root";
import { buttonClass, ButtonLink } from "../../kit/button";
import { PhoneLink } from "../phone-link";
import { ServicesMenuLink } from "../services-menu-link";

interface DetailProps {
  icon: LucideIcon;
  note: string;
  children: ReactNode;
}

function Detail({ icon: Icon, note, children }: DetailProps): ReactNode {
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

export function ContactPanel({ copy }: { copy: ContactCopy }): ReactNode {
  const { email, address } = useRoot().site;
  return (
    <div className="grid grid-cols-1 grid-rows-[1fr_auto] gap-4">
      <section className="surface-ink flex flex-col rounded-card rounded-tr-[4.5rem] p-6 sm:p-8">
        <h2 className="text-2xl">Contact Information</h2>
        <ul className="mt-5 grid flex-1 grid-cols-1">
          <Detail icon={Phone} note={OFFICE_HOURS}>
            <PhoneLink className="hover:text-lime" />
          </Detail>
          <Detail icon={Mail} note="General inquiries">
            <a href={`mailto:${email}`} className="hover:text-lime">
              {email}
            </a>
          </Detail>
          <Detail icon={Clock} note="On business days">
            {copy.responseTime}
          </Detail>
          <Detail icon={MapPin} note={copy.reach}>
            {address}
          </Detail>
        </ul>
      </section>
      <section className="grid gap-3 sm:max-lg:grid-cols-2 rounded-card bg-lime p-6 sm:p-8">
        <h2 className="col-span-full mb-2 text-2xl">Quick Actions</h2>
        <ButtonLink to="/consult">Book Consultation</ButtonLink>
        <ServicesMenuLink scrollsFirst className={buttonClass({ variant: "secondary" })}>
          Browse Services
        </ServicesMenuLink>
      </section>
    </div>
  );
}
