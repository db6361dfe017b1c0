import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { currencySign } from "~/domain/basics/currency";
import { formatCount, formatDate, formatMoney } from "~/domain/basics/format";
import { stripeMaximum, stripeMinimum } from "~/domain/basics/stripe-amounts";
import type { SettingsView } from "~/domain/settings-page/view.server";
import { ROUNDING_STEPS } from "~/domain/work/desk-timer";
import { useRoot } from "../../hooks/use-root";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { SelectField, TextField } from "../../kit/field";
import { MoneyField } from "../../kit/money-field";
import { MinutesField } from "../minutes-field";

export function RatesCard({ settings: { services } }: { settings: SettingsView }): ReactNode {
  const { testMode } = useRoot();
  return (
    <Card
      id="rates"
      title="Service Hourly Rates"
      description={
        testMode
          ? "Rates cannot be changed while test mode is on."
          : `Existing orders keep their price. Stripe takes payments from ${formatMoney(stripeMinimum())} to ${formatMoney(stripeMaximum())}, so every product must fall between the two.`
      }
    >
      <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-4">
        {services.map(({ id, name }) => (
          <MoneyField
            key={id}
            name={id}
            label={`${name} (${currencySign()}/hour)`}
            disabled={testMode}
          />
        ))}
      </div>
    </Card>
  );
}

export function SessionsCard(): ReactNode {
  return (
    <Card
      id="sessions"
      title="Session Settings"
      description={
        <>
          Opening hours and notice periods are under{" "}
          <Link to="/admin/calendar" className="link">
            Calendar
          </Link>
          .
        </>
      }
    >
      <div className="grid gap-4 md:grid-cols-3">
        <MinutesField
          name="maxSessionLength"
          label="Max Session Length (minutes)"
          hint="The longest that can be booked from a balance."
        />
        <MoneyField
          name="defaultSessionPrice"
          label={`Default Session Price (${currencySign()})`}
          hint="Prefills a pay-afterwards session."
        />
        <MinutesField
          name="lowBalanceMinutes"
          label="Low Balance Warning (minutes)"
          hint="A client who falls below it gets an email. 0 turns it off."
        />
      </div>
    </Card>
  );
}

interface DialogSettingProps {
  name: string;
  summary: string;
  to: string;
  children: string;
}

function DialogSetting({ name, summary, to, children }: DialogSettingProps): ReactNode {
  return (
    <div className="text-sm">
      <p className="mb-2.5 font-semibold">{name}</p>
      <DialogLink to={to}>{children}</DialogLink>
      <p className="mt-2.5 text-muted">{summary}</p>
    </div>
  );
}

/** In the largest unit that divides it: 2880 → "2 days" */
function formatSpan(minutes: number): string {
  if (minutes % 60 !== 0) return formatCount(minutes, "minute");
  const hours = minutes / 60;
  return hours % 24 === 0 ? formatCount(hours / 24, "day") : formatCount(hours, "hour");
}

export function TimeTrackingCard({ settings: { books } }: { settings: SettingsView }): ReactNode {
  return (
    <Card id="timers" title="Time Tracking">
      <div className="grid gap-4 md:grid-cols-3">
        <SelectField
          name="timerRounding"
          label="Round Timers Up To"
          hint="For work timed at a desk. Calls and typed lengths stay as they are."
          options={ROUNDING_STEPS.map((step) => ({
            value: step,
            label: formatCount(step, "minute"),
          }))}
        />
        <DialogSetting
          name="Books"
          summary={
            books.closedThrough
              ? `Closed through ${formatDate(books.closedThrough)}.`
              : "Every day is open."
          }
          to="books"
        >
          Close the Books
        </DialogSetting>
      </div>
    </Card>
  );
}

export function SecurityCard({ settings: { security } }: { settings: SettingsView }): ReactNode {
  const idle = formatSpan(security.idleMinutes);
  const absolute = formatSpan(security.absoluteHours * 60);
  return (
    <Card id="security" title="Security Settings">
      <div className="grid gap-4 md:grid-cols-3">
        <TextField
          name="minPasswordLength"
          label="Minimum Password Length"
          hint="Applies to new passwords."
          type="number"
        />
        <DialogSetting
          name="Two-Factor Sign-In"
          summary={security.requireAdminTwoFactor ? "Required of all staff." : "Optional for all."}
          to="two-factor"
        >
          Configure 2FA
        </DialogSetting>
        <DialogSetting
          name="Sign-In Timeout"
          summary={`After ${idle} idle, or ${absolute} in all.`}
          to="timeout"
        >
          Configure Timeout
        </DialogSetting>
      </div>
    </Card>
  );
}
