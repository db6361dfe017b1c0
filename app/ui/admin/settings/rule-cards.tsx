import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { formatCount } from "~/domain/basics/format";
import type { SettingsView } from "~/domain/settings-page/view.server";
import { useRoot } from "../../hooks/use-root";
import { Card } from "../../kit/card";
import { DialogLink } from "../../kit/dialog";
import { TextField } from "../../kit/field";
import { MinutesField } from "../minutes-field";

const DOLLARS = { type: "number", min: 0, step: 0.01 };

export function RatesCard({ settings: { services } }: { settings: SettingsView }): ReactNode {
  const { testMode } = useRoot();
  return (
    <Card
      title="Service Hourly Rates"
      description={
        testMode
          ? "Rates cannot be changed while test mode is on."
          : "Existing orders keep their price. Stripe takes payments from $0.50 to $999,999.99, so every product must fall between the two."
      }
    >
      <div className="grid gap-4 sm:grid-cols-2 xl:grid-cols-4">
        {services.map(({ id, name }) => (
          <TextField
            key={id}
            name={id}
            label={`${name} ($/hour)`}
            {...DOLLARS}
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
        <TextField
          name="defaultSessionPrice"
          label="Default Session Price ($)"
          hint="Prefills a pay-afterwards session."
          {...DOLLARS}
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

export function SecurityCard({ settings: { security } }: { settings: SettingsView }): ReactNode {
  const idle = formatSpan(security.idleMinutes);
  const absolute = formatSpan(security.absoluteHours * 60);
  return (
    <Card title="Security Settings">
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
