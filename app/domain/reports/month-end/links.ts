/** Where a report's rows lead. Owners and bookkeepers can open them all. */

export function lotHistoryPath(lotId: string): string {
  return `/admin/sessions/hours/${lotId}/history`;
}

/** The timesheet of the day that holds a piece of work. */
export function workDayPath(workedOn: string, staffId: string | null): string {
  return `/admin/time?date=${workedOn}&staff=${staffId ?? "all"}`;
}
