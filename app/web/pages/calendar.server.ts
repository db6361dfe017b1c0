/** What the admin's calendar pages share. */
import type { TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { lineField } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { removeBlock } from "~/domain/calendars/blocks.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess } from "../request/toast.server";
import { pathOf, withQuery } from "../shared/urls";

export const idSchema = z.object({ id: lineField("Id") });

/** The calendar as it was before one of its dialogs opened. */
export function calendarPath({ searchParams }: URL): string {
  return withQuery("/admin/calendar", {
    view: searchParams.get("view"),
    calendar: searchParams.get("calendar"),
    month: searchParams.get("month"),
    day: searchParams.get("day"),
  });
}

/** Null means the viewer's own. */
export function calendarParam(url: URL): string | null {
  return url.searchParams.get("calendar");
}

/** A page of settings, for the same calendar. */
export function settingsPath(url: URL): string {
  return withQuery(url.pathname, { calendar: calendarParam(url) });
}

export function redirectAfterBlocking(to: string, booked: number): Promise<TypedResponse<never>> {
  const warning = ` That time already has ${formatCount(booked, "booked session")}, which you may want to move.`;
  return redirectWithSuccess(to, `Added to the calendar.${booked > 0 ? warning : ""}`);
}

export function removeBlockForm(url: URL): FormHandler<TypedResponse<never>> {
  return form(idSchema, async ({ id }, { actor }) => {
    await removeBlock(actor, id);
    return redirectWithSuccess(pathOf(url), "Removed from the calendar.");
  });
}
