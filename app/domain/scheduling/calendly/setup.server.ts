import type { z } from "zod";
import { transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Actor } from "../../access/principal";
import { DomainError } from "../../basics/errors";
import type { Settings } from "../../settings/defaults";
import { changeSettings, settings, siteUrl } from "../../settings/store.server";
import { CALENDLY_LENGTHS } from "./links";
import type { calendlySchema } from "./schemas";

export type CalendlySetup = Settings["calendly"] & {
  webhookUrl: string;
  hasSecret: boolean;
  lastEventAt: string | null;
};

export function calendlySetup(): CalendlySetup {
  const { calendly, webhooks } = settings();
  return {
    ...calendly,
    webhookUrl: siteUrl("/webhooks/calendly"),
    hasSecret: Boolean(env().CALENDLY_WEBHOOK_SECRET),
    lastEventAt: webhooks.calendlyAt,
  };
}

export async function saveCalendly(
  actor: Actor,
  form: z.infer<typeof calendlySchema>,
): Promise<void> {
  const links: Settings["calendly"]["links"] = {};
  for (const length of CALENDLY_LENGTHS) {
    const field = `link${length}` as const;
    const link = form[field];
    if (link) links[length] = link;
    else if (form.enabled) {
      throw new DomainError(`${length}-minute link is required to use Calendly`, { field });
    }
  }
  const values = { enabled: form.enabled, links };
  await transact((tx) => changeSettings(tx, { actor, section: "calendly", values }));
}
