import { DEFAULT_FORMATS, type Formats } from "../basics/formats";

/** With `shop` and `sign-in` the marketing pages are off, and `/` leads to what the mode names. */
export const WEBSITE_MODES = ["full", "shop", "sign-in"] as const;

/** What is null is the default. */
export type BrandSettings = {
  accent: string | null;
  dark: string | null;
  /** `outline` holds the colours at its edges. An image's `alt` is by default the site's name. */
  logo: { imageId: string; alt: string | null; showsName: boolean; outline: string[] } | null;
  icon: { imageId: string } | null;
  share: { imageId: string; alt: string | null } | null;
  /** New with each change, for the addresses of files that follow the brand. */
  edition: string | null;
};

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
  /** The addresses are those of the agency's own website, and count only in portal-only mode. */
  website: { mode: (typeof WEBSITE_MODES)[number]; url: string | null; contactUrl: string | null };
  /** Of the set-up checklist: the lines that the owner has waived, and what the data has shown. */
  setup: { waived: string[]; proven: string[] };

  brand: BrandSettings;
  billing: {
    legalName: string | null;
    address: string | null;
    taxId: string | null;
    invoiceInstructions: string;
    /** Whether invoices are offered beside Stripe. Without Stripe they always are. */
    offerInvoice: boolean;
  };
  invoices: {
    /** On which days after the due date an unpaid invoice is mailed again, in rising order. */
    reminderDays: number[];
  };
  tax: {
    /** The rate of every client that has no other. Null for no tax. */
    defaultRateId: string | null;
    /** Counts the changes to rates, since cached pages follow the settings alone. */
    revision: number;
  };
  /** For the files that accounting programs import. Null takes the default. */
  accounting: {
    accountCode: string | null;
    item: string | null;
    dateOrder: Formats["dateOrder"] | null;
    taxNames: { label: string; xero: string | null; quickBooks: string | null }[];
  };
  formats: Formats;
  registrations: { enabled: boolean };
  maintenance: { enabled: boolean };
  /** Global test mode is on until this instant. */
  testMode: { endsAt: string | null };
  sessions: { maxLengthMinutes: number; defaultPriceCents: number; lowBalanceMinutes: number };
  books: {
    /** Nothing dated on or before it can be added or changed. */
    closedThrough: string | null;
    /** Days that were closed when the business zone changed keep their zone. Oldest first. */
    formerZones: { zone: string; through: string }[];
  };
  /** A desk timer's length is rounded up to a multiple of this. */
  work: { roundingMinutes: number };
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
  introCalls: {
    enabled: boolean;
    minutes: number;
    /** For each consultant, so that free calls leave room for paid ones. */
    mostPerDay: number;
    /** Whose calendars take them. Empty for every bookable one. */
    calendarIds: string[];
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
  website: { mode: "full", url: null, contactUrl: null },
  setup: { waived: [], proven: [] },

  brand: { accent: null, dark: null, logo: null, icon: null, share: null, edition: null },
  billing: {
    legalName: null,
    address: null,
    taxId: null,
    invoiceInstructions:
      "Contact us for our bank details, and quote the invoice number with your payment.",
    offerInvoice: false,
  },
  invoices: { reminderDays: [1, 7, 14] },
  tax: { defaultRateId: null, revision: 0 },
  accounting: { accountCode: null, item: null, dateOrder: null, taxNames: [] },
  formats: DEFAULT_FORMATS,
  registrations: { enabled: true },
  maintenance: { enabled: false },
  testMode: { endsAt: null },
  sessions: { maxLengthMinutes: 60, defaultPriceCents: 15_000, lowBalanceMinutes: 60 },
  books: { closedThrough: null, formerZones: [] },
  work: { roundingMinutes: 1 },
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
  introCalls: { enabled: false, minutes: 30, mostPerDay: 4, calendarIds: [] },
  calendly: { enabled: false, links: {}, calendarId: null },
};
