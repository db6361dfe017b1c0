import { Form, useNavigate, useNavigation, useSearchParams } from "@remix-run/react";
import { type ReactNode, useEffect } from "react";
import type { ZoneChoice } from "~/web/pages/booking.server";
import { useHydrated } from "../hooks/use-hydrated";
import { Button } from "../kit/button";
import { SelectField } from "../kit/field";
import { HiddenFields } from "../kit/form";
import { MONTH_GRID_ID, useQueryLink } from "./use-query-link";

/** Chooses the zone in which times are shown. With script it starts as the browser's own. */
export function ZoneForm({ zone, note }: { zone: ZoneChoice; note?: string }): ReactNode {
  const { timeZone, zones, detectsZone } = zone;
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const linkWith = useQueryLink();
  const isHydrated = useHydrated();
  const isIdle = useNavigation().state === "idle";

  const browserZone = isHydrated ? Intl.DateTimeFormat().resolvedOptions().timeZone : timeZone;
  const suggested = detectsZone && browserZone !== timeZone && linkWith({ tz: browserZone });
  useEffect(() => {
    if (suggested && isIdle) navigate(suggested, { replace: true, preventScrollReset: true });
  }, [suggested, isIdle, navigate]);

  return (
    <Form
      method="get"
      action={isHydrated ? undefined : `#${MONTH_GRID_ID}`}
      preventScrollReset
      className="mx-auto grid w-full max-w-sm gap-2"
    >
      <HiddenFields values={{ ...Object.fromEntries(params), tz: null }} />
      <div className="flex items-end gap-2">
        <SelectField
          key={timeZone}
          name="tz"
          label="Time Zone"
          options={zones}
          defaultValue={timeZone}
          onChange={(event) => event.currentTarget.form?.requestSubmit()}
          className="flex-1"
        />
        {!isHydrated && <Button variant="secondary">Change</Button>}
      </div>
      {note && <p className="text-sm text-muted">{note}</p>}
    </Form>
  );
}
