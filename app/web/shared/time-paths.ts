import { backParam, withQuery } from "./urls";

export const TIME_PATH = "/admin/time";

export function unbilledPath(clientId?: string): string {
  return clientId ? `${TIME_PATH}/unbilled/${clientId}` : `${TIME_PATH}/unbilled`;
}

export function deskTimerPath(timerId: string, back?: string): string {
  return withQuery(`${TIME_PATH}/timer/${timerId}`, { back });
}

/** Where a dialog of the timesheet leads: back to where it was opened from, or to its day. */
export function sheetPath(from: { search: string }, date?: string): string {
  const params = new URLSearchParams(from.search);
  return (
    backParam(from) ??
    withQuery(TIME_PATH, {
      view: params.get("view"),
      staff: params.get("staff"),
      date: date ?? params.get("date"),
    })
  );
}
