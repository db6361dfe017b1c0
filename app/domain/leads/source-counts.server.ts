import { db } from "~/platform/db/client.server";
import type { Figure } from "~/platform/db/tallies";
import type { Principal } from "../access/principal";
import { authorize } from "../access/scope";
import { type Paged, paginate } from "../basics/paging";
import { campaignLabel, pageLabel } from "./source";

export interface SourceCount {
  id: string;
  /** Null for the leads that have none. */
  source: string | null;
  leads: number;
  won: number;
}

export interface SourceCounts {
  byPage: Paged<SourceCount>;
  byCampaign: Paged<SourceCount>;
}

type Tag = string | null;

/** Those with the most leads won come first, and those without a source last. */
async function countsOf(
  figure: Figure,
  sourceOf: (bucket: string) => string | null,
  page: number,
): Promise<Paged<SourceCount>> {
  const tallies = await db.tally.findMany({ where: { figure, service: { not: "spam" } } });
  const counts = new Map<string | null, SourceCount>();
  for (const { bucket, service: status, records } of tallies) {
    const source = sourceOf(bucket);
    const count = counts.get(source) ?? { id: source ?? "", source, leads: 0, won: 0 };
    count.leads += records;
    if (status === "won") count.won += records;
    counts.set(source, count);
  }
  const rows = [...counts.values()].sort(
    (a, b) => Number(!a.source) - Number(!b.source) || b.won - a.won || b.leads - a.leads,
  );
  return paginate(page, rows.length, async ({ skip, take }) => rows.slice(skip, skip + take));
}

function campaignIn(bucket: string): string | null {
  const [campaign, campaignSource, campaignMedium] = JSON.parse(bucket) as [Tag, Tag, Tag];
  return campaignLabel({ campaign, campaignSource, campaignMedium });
}

/** How many leads each page and each campaign brought, and how many were won. Spam is left out. */
export async function countBySource(
  actor: Principal,
  pages: Record<keyof SourceCounts, number>,
): Promise<SourceCounts> {
  authorize(actor, "leads.handle");
  return {
    byPage: await countsOf("leadPages", (path) => pageLabel(path || null), pages.byPage),
    byCampaign: await countsOf("leadCampaigns", campaignIn, pages.byCampaign),
  };
}
