import { env } from "~/platform/env.server";
import { isReplicationConfigured } from "~/platform/replication.server";
import { isMailConfigured } from "~/platform/smtp.server";
import { isStripeConfigured, usesTestKey } from "~/platform/stripe.server";
import { startingTexts } from "../pages/review.server";
import { DEFAULT_SETTINGS } from "../settings/defaults";
import { settings } from "../settings/store.server";
import { knownFailure } from "../system/health/report.server";
import type { Evidence } from "./evidence.server";
import type { SetupLine } from "./line";

/** A line as the data has it, before the owner's waivers. None of this costs a query. */
export type Step = Omit<SetupLine, "state"> & { isDone: boolean };

type Standing = Pick<Step, "isDone" | "detail">;
type Has = (evidence: Evidence) => boolean;

const done = (detail: string): Standing => ({ isDone: true, detail });
const open = (detail: string): Standing => ({ isDone: false, detail });

const DETAILS = ["name", "email", "phone", "address"] as const;

function details(): Standing {
  const { site } = settings();
  const samples = DETAILS.filter((key) => site[key] === DEFAULT_SETTINGS.site[key]);
  if (samples.length > 0)
    return open(`The site still shows the sample ${new Intl.ListFormat("en-GB").format(samples)}.`);
  if (!env().APP_URL && !site.url) return open("Links in mail need the site's URL.");
  return done(`${site.name}, ${site.email}`);
}

function services(has: Has): Standing {
  if (has("catalog")) return done("You have edited the catalogue.");
  if (has("sold")) return done("Clients have paid for your work.");
  return open("The shop sells the starting services at the starting rates.");
}

function hours(has: Has): Standing {
  if (has("hours")) return done("You have set your availability.");
  if (has("booked")) return done("Sessions have been booked.");
  return open("Clients can book you in the starting hours.");
}

function mail(has: Has): Standing {
  if (!isMailConfigured())
    return open("No mail can leave. Set SMTP_URL on the server, and restart it.");
  return has("mail")
    ? done("Your mail server has accepted a message.")
    : open("A mail server is set, but nothing has gone through it yet.");
}

function stripe(): Standing {
  if (!isStripeConfigured()) {
    return open(
      "The shop sells by invoice. To take cards, set STRIPE_SECRET_KEY and STRIPE_WEBHOOK_SECRET on the server.",
    );
  }
  const failure = knownFailure("stripe");
  if (failure) return open(failure);
  if (!env().STRIPE_WEBHOOK_SECRET) return open("STRIPE_WEBHOOK_SECRET is not set.");
  if (usesTestKey()) return open("The key is a test key, so no real money moves.");
  return done("A live key and a webhook secret are set.");
}

function billing(has: Has): Standing {
  const { legalName, address, taxId, invoiceInstructions, offerInvoice } = settings().billing;
  const saysHowToPay = invoiceInstructions !== DEFAULT_SETTINGS.billing.invoiceInstructions;
  if (!saysHowToPay && (offerInvoice || !isStripeConfigured())) {
    return open("Your invoices do not say how to pay them.");
  }
  if (saysHowToPay || legalName || address || taxId) return done("Your documents print them.");
  if (has("sold")) return done("Your documents print the site's name and address.");
  return open("Receipts have no legal name, billing address or tax ID.");
}

function backup(has: Has): Standing {
  if (isReplicationConfigured()) {
    const failure = knownFailure("replication");
    return failure ? open(failure) : done("Replication is on.");
  }
  return has("download")
    ? done("You have downloaded a backup. Do so regularly, or set up replication.")
    : open(
        "Backups are on the same disk as the data. Download one, or set LITESTREAM_REPLICA_URL on the server.",
      );
}

const SITE_STEPS: (Pick<Step, "id" | "title" | "path" | "waiver"> & {
  judge: (has: Has) => Standing;
})[] = [
  {
    id: "details",
    title: "Your details",
    path: "/admin/settings#details",
    waiver: "Keep as Is",
    judge: details,
  },
  {
    id: "catalog",
    title: "Services and rates",
    path: "/admin/catalog",
    waiver: "Keep as Is",
    judge: services,
  },
  {
    id: "hours",
    title: "Opening hours",
    path: "/admin/calendar/availability",
    waiver: "Keep as Is",
    judge: hours,
  },
  { id: "mail", title: "Outgoing email", path: "/admin/mail", waiver: "Go Without", judge: mail },
  {
    id: "stripe",
    title: "Stripe",
    path: "/admin/settings#health",
    waiver: "Take No Cards",
    judge: stripe,
  },
  {
    id: "billing",
    title: "Billing details",
    path: "/admin/settings#billing",
    waiver: "Keep as Is",
    judge: billing,
  },
  {
    id: "backup",
    title: "An off-site backup",
    path: "/admin/backups",
    waiver: "Use My Own",
    judge: backup,
  },
];

/** A text that has been rewritten, or that visitors cannot see, has no line. */
function textSteps(): Step[] {
  return startingTexts()
    .filter(({ isUntouched }) => isUntouched)
    .map(({ id, title, reason, path }) => ({
      id: `text-${id}`,
      topic: reason,
      title,
      path,
      waiver: reason === "legal" ? "Mark Reviewed" : "Keep as Is",
      isDone: false,
    }));
}

export function stepsGiven(proven: string[]): Step[] {
  const has: Has = (evidence) => proven.includes(evidence);
  return [
    ...SITE_STEPS.map(({ judge, ...step }): Step => ({ ...step, topic: "site", ...judge(has) })),
    ...textSteps(),
  ];
}
