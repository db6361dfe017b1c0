import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ArrowRight, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import { CODES_TAB } from "~/domain/discounts/names";
import { INTRO_SETTINGS } from "~/domain/intro-calls/names";
import { CHECKLIST_PATH } from "~/domain/setup/line";
import { WEBHOOKS_PATH } from "~/domain/webhooks/webhook";
import { Badge } from "../../kit/badge";
import { CARD_CLASS } from "../../kit/card";

/** Every setting by its group: a card of this page, or a page of its own. */
const GROUPS = {
  business: {
    title: "Your Business",
    entries: {
      "Name and contact details": "#details",
      "Portal-only mode": "#website",
      "Logo and colours": "/admin/brand",
      "Website texts": "/admin/pages",
      "Set-up checklist": CHECKLIST_PATH,
    },
  },
  money: {
    title: "Prices and Billing",
    entries: {
      "Hourly rates": "#rates",
      "Billing details": "#billing",
      "Invoicing and reminders": "#invoices",
      "Currency, dates and tax": "#formats",
      "Services and products": "/admin/catalog",
      "Discount codes": `/admin/catalog?kind=${CODES_TAB}`,
    },
  },
  time: {
    title: "Sessions and Time",
    entries: {
      "Session length and low balance": "#sessions",
      "Rounding and closing the books": "#timers",
      "Opening hours": "/admin/calendar/availability",
      "Free intro calls": INTRO_SETTINGS.path,
    },
  },
  access: {
    title: "Accounts and Security",
    entries: {
      "Sign-ups and attachments": "#accounts",
      "Passwords, two-factor and timeouts": "#security",
      "Who is on the team": "/admin/staff",
      "API keys": "/admin/api-keys",
    },
  },
  server: {
    title: "Running the Site",
    entries: {
      "Health of mail, Stripe and disk": "#health",
      "Maintenance and test mode": "#modes",
      Database: "#database",
      Webhooks: WEBHOOKS_PATH,
    },
  },
};

const ENTRY_CLASS = "block py-1.5 hover:text-brand hover:underline";

/** `troubles` counts the health checks that need attention, whose card is far down the page. */
export function SettingsIndex({ troubles }: { troubles: number }): ReactNode {
  return (
    <nav
      id="index"
      aria-label="Settings by group"
      className={clsx(
        CARD_CLASS,
        "grid grid-cols-2 gap-x-5 gap-y-6 p-5 text-sm sm:p-6 md:grid-cols-3 xl:grid-cols-5",
      )}
    >
      {Object.values(GROUPS).map(({ title, entries }) => (
        <div key={title}>
          <p className="mb-1 font-display text-base font-semibold">{title}</p>
          <ul className="leading-snug text-muted">
            {Object.entries(entries).map(([label, to]) => (
              <li key={to}>
                {to.startsWith("#") ? (
                  <a href={to} className={ENTRY_CLASS}>
                    {label}
                  </a>
                ) : (
                  <Link to={to} className={ENTRY_CLASS}>
                    {label} <ArrowRight className="inline size-3.5" />
                  </Link>
                )}
                {to === "#health" && troubles > 0 && (
                  <Badge tone="yellow">{troubles} to look at</Badge>
                )}
              </li>
            ))}
          </ul>
        </div>
      ))}
    </nav>
  );
}

interface SettingsGroupProps {
  name: keyof typeof GROUPS;
  children: ReactNode;
}

export function SettingsGroup({ name, children }: SettingsGroupProps): ReactNode {
  return (
    <section className="mt-4 grid grid-cols-1 gap-6">
      <div className="-mb-2 flex items-center justify-between gap-4">
        <h2 className="text-2xl">{GROUPS[name].title}</h2>
        <a href="#index" className="link flex shrink-0 items-center gap-1 text-sm leading-7">
          Index
          <ArrowUp className="size-4" />
        </a>
      </div>
      {children}
    </section>
  );
}
