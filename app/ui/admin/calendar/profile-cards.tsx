import type { ReactNode } from "react";
import { timeZoneLabel } from "~/domain/basics/time-zones";
import { SERVICE_BOX } from "~/domain/calendars/names";
import type { Profile } from "~/domain/calendars/profile.server";
import type { NamedService } from "~/domain/catalog/services";
import type { SavedValues } from "~/web/shared/saved-values";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { EditForm } from "../../kit/edit-form";
import { Checkbox, type Option, SelectField } from "../../kit/field";
import { ActionButton, FormActions } from "../../kit/form";

export function ProfileCard({
  profile,
  zones,
  businessZone,
}: {
  profile: Profile;
  zones: Option[];
  businessZone: string;
}): ReactNode {
  const services = useRoot().services.filter(
    ({ id, isArchived }) => !isArchived || profile.services.includes(id),
  );
  return (
    <Card title="Bookings" description="A change here moves no session that is already booked.">
      <EditForm
        intent="profile"
        saved={profileFields(profile, services)}
        keepScroll
        className="grid gap-5 md:grid-cols-2"
      >
        <div className="grid content-start gap-5">
          <Checkbox
            name="isBookable"
            label="Takes bookings"
            hint="Clients and staff can choose this calendar."
          />
          <SelectField
            name="timeZone"
            label="Time Zone"
            hint="Of the weekly hours and of new days off."
            placeholder={`The business zone (${timeZoneLabel(businessZone)})`}
            options={zones}
          />
        </div>
        <fieldset hidden={services.length === 1} className="grid content-start gap-2">
          <legend className="mb-2 text-sm">
            <span className="font-semibold">Services</span>{" "}
            <span className="text-muted">(none ticked means all)</span>
          </legend>
          {services.map(({ id, name }) => (
            <Checkbox key={id} name={SERVICE_BOX + id} label={name} />
          ))}
        </fieldset>
        <FormActions>
          <Button busyLabel="Saving...">Save Bookings</Button>
        </FormActions>
      </EditForm>
    </Card>
  );
}

/** A profile by the names of the card's fields. */
export function profileFields(
  { isBookable, timeZone, services }: Profile,
  all: NamedService[],
): SavedValues {
  const boxes = all.map(({ id }) => [SERVICE_BOX + id, services.includes(id)]);
  return { isBookable, timeZone, ...Object.fromEntries(boxes) };
}

export function MoreCalendarsCard({ staff }: { staff: { id: string; name: string }[] }): ReactNode {
  if (staff.length === 0) return null;
  return (
    <Card
      title="Without a Calendar"
      description="These owners take no bookings. With a calendar of their own, clients can book them at once, and are asked whom they want."
    >
      <ul className="divide-y">
        {staff.map(({ id, name }) => (
          <li
            key={id}
            className="flex items-center justify-between gap-3 py-3 first:pt-0 last:pb-0"
          >
            <p className="min-w-0 font-semibold">{name}</p>
            <ActionButton intent="open" hidden={{ id }}>
              Give a Calendar
            </ActionButton>
          </li>
        ))}
      </ul>
    </Card>
  );
}
