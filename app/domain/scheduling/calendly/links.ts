export const CALENDLY_LENGTHS = [15, 30, 45, 60] as const;

type CalendlyLength = (typeof CALENDLY_LENGTHS)[number];

export const CALENDLY_ADMIN_PAGES = {
  scheduler: "https://calendly.com/app/scheduled_events/user/me",
  availability: "https://calendly.com/app/availability/schedules",
  eventTypes: "https://calendly.com/event_types/user/me",
  integrations: "https://calendly.com/integrations",
};

/** Rounds up to the next length that has a link. Anything over an hour takes the hour's. */
export function calendlyLength(minutes: number): CalendlyLength {
  return CALENDLY_LENGTHS.find((length) => length >= minutes) ?? 60;
}

export function isCalendlyAddress(address: string): boolean {
  return /^https:\/\/calendly\.com\/\S+$/.test(address);
}

export function prefilledLink(link: string, values: Record<string, string>): string {
  const url = new URL(link);
  for (const [name, value] of Object.entries(values)) url.searchParams.set(name, value);
  // Calendly shows a plus sign as it is.
  url.search = url.searchParams.toString().replaceAll("+", "%20");
  return url.href;
}
