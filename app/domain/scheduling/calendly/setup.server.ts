import type { z } from "zod";
import { db, transact } from "~/platform/db/client.server";
import { env } from "~/platform/env.server";
import type { Principal } from "../../access/principal";
import { authorize } from "../../access/scope";
import { DomainError } from "../../basics/errors";
import type { Settings } from "../../settings/defaults";
import { readFact } from "../../settings/facts.server";
import { changeSettings, settings, siteUrl } from "../../settings/store.server";
import { CALENDLY_LENGTHS } from "./links";
import type { calendlySchema } from "./schemas";

export type CalendlySetup = Settings["calendly"] & {
  webhookUrl: string;
  hasSecret: boolean;
  lastEventAt: string | null;
};

export async function calendlySetup(actor: Principal): Promise<CalendlySetup> {
  authorize(actor, "calendar.manage");
  const webhooks = await readFact(db, "webhooks");
  return {
    ...settings().calendly,
    webhookUrl: siteUrl("/webhooks/calendly"),
    hasSecret: Boolean(env().CALENDLY_WEBHOOK_SECRET),
    lastEventAt: webhooks?.calendlyAt ?? null,
  };
}

export async function saveCalendly(
  actor: Principal,
  form: z.infer<typeof calendlySchema>,
): Promise<void> {
  authorize(actor, "calendar.manage");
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
