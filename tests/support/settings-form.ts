/** The settings page's form as a browser posts it, with the default values unless changed. */
export function settingsForm(changes: Record<string, string> = {}): Record<string, string> {
  return {
    intent: "save",
    siteName: "Hourbank",
    siteUrl: "",
    adminEmail: "hello@example.com",
    phone: "(919) 555-0100",
    address: "North Carolina, USA",
    timeZone: "America/New_York",
    enableRegistrations: "on",
    invoiceInstructions:
      "Contact us for our bank details, and quote the invoice number with your payment.",
    maxSessionLength: "60",
    defaultSessionPrice: "150.00",
    lowBalanceMinutes: "60",
    minPasswordLength: "6",
    ...changes,
  };
}
