/** Each section is one row of the Setting table; what a stored row lacks takes its default. */
export interface Settings {
  site: {
    name: string;
    /** Used when `APP_URL` is not set. */
    url: string | null;
    address: string;
    phone: string;
    email: string;
    timeZone: string;
  };
  billing: {
    legalName: string | null;
    address: string | null;
    taxId: string | null;
    invoiceInstructions: string;
    /** Whether invoices are offered beside Stripe. Without Stripe they always are. */
    offerInvoice: boolean;
  };
  registrations: { enabled: boolean };
  maintenance: { enabled: boolean };
  /** Global test mode is on until this instant. */
  testMode: { endsAt: string | null };
  sessions: { maxLengthMinutes: number; defaultPriceCents: number; lowBalanceMinutes: number };
  /** How much one client may keep attached to tickets. */
  tickets: { attachmentQuotaMegabytes: number };
  security: {
    requireAdminTwoFactor: boolean;
    idleMinutes: number;
    absoluteHours: number;
    minPasswordLength: number;
  };
  scheduling: {
    bufferMinutes: number;
    minimumNoticeHours: number;
    horizonDays: number;
    cancellationNoticeHours: number;
  };
  calendly: {
    enabled: boolean;
    links: Partial<Record<15 | 30 | 45 | 60, string>>;
    /** The calendar that its bookings go to. Null means the one that the site started with. */
    calendarId: string | null;
  };
}

export const DEFAULT_SETTINGS: Settings = {
  site: {
    name: "Hourbank",
    url: null,
    address: "North Carolina, USA",
    phone: "(919) 555-0100",
    email: "hello@example.com",
    timeZone: "America/New_York",
  },
  billing: {
    legalName: null,
    address: null,
    taxId: null,
    invoiceInstructions:
      "Contact us for our bank details, and quote the invoice number with your payment.",
    offerInvoice: false,
  },
  registrations: { enabled: true },
  maintenance: { enabled: false },
  testMode: { endsAt: null },
  sessions: { maxLengthMinutes: 60, defaultPriceCents: 15_000, lowBalanceMinutes: 60 },
  tickets: { attachmentQuotaMegabytes: 500 },
  security: {
    requireAdminTwoFactor: false,
    idleMinutes: 7 * 24 * 60,
    absoluteHours: 30 * 24,
    minPasswordLength: 6,
  },
  scheduling: {
    bufferMinutes: 0,
    minimumNoticeHours: 12,
    horizonDays: 60,
    cancellationNoticeHours: 24,
  },
  calendly: { enabled: false, links: {}, calendarId: null },
};
