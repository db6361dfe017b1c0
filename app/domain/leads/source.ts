/** Where a lead came from, as the addresses of its visit tell it. */
import type { Lead } from "~/platform/db/client.server";
import { cleanLine } from "../basics/fields";

export type Campaign = Pick<Lead, "campaign" | "campaignSource" | "campaignMedium">;
export type LeadSource = Campaign & Pick<Lead, "sourcePath">;

const MAX_TAG_LENGTH = 100;

/** The parameters that name a campaign. */
const TAGS = ["utm_campaign", "utm_source", "utm_medium"];

/** A query's campaign parameters, tidied so that one campaign has one spelling. Empty for none. */
export function campaignTags(query: URLSearchParams): Record<string, string> {
  const tags = [...query].flatMap(([name, value]) => {
    const tidied = [...cleanLine(value).toLowerCase()].slice(0, MAX_TAG_LENGTH).join("");
    return tidied && TAGS.includes(name.toLowerCase()) ? [[name.toLowerCase(), tidied]] : [];
  });
  return Object.fromEntries(tags);
}

export function namesCampaign(query: URLSearchParams): boolean {
  return Object.keys(campaignTags(query)).length > 0;
}

/** That of the first query which names one. */
export function campaignOf(queries: URLSearchParams[]): Campaign {
  const tags = campaignTags(queries.find(namesCampaign) ?? new URLSearchParams());
  return {
    campaign: tags.utm_campaign ?? null,
    campaignSource: tags.utm_source ?? null,
    campaignMedium: tags.utm_medium ?? null,
  };
}

/** Such as "spring (newsletter / email)". Null for none. */
export function campaignLabel({
  campaign,
  campaignSource,
  campaignMedium,
}: Campaign): string | null {
  const channel = [campaignSource, campaignMedium].filter(Boolean).join(" / ");
  return campaign && channel ? `${campaign} (${channel})` : (campaign ?? (channel || null));
}

/** A bare slash does not read as a page. */
export function pageLabel(path: string | null): string | null {
  return path === "/" ? "Home page" : path;
}
