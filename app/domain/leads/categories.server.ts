import { NO_GROUP, type ServicePage, type Site } from "../pages/site.server";
import { lastKnownName, publishedPages, publishedSite } from "../pages/store.server";
import { INTRO_CALL_CATEGORY } from "./lead";

export interface InquiryCategory {
  id: string;
  name: string;
  services: string[];
}

/** For a site with no group and no service page, and for a lead that came by mail. */
export const GENERAL = { id: "general", name: "General Inquiry", services: [] };

/** While these stand in their starting order, the form swaps the last two. */
const CRM_ORDER = "custom-crm,sales-automation,customer-analytics,pipeline-management";

function inFormOrder(services: ServicePage[]): string[] {
  const names = services.map(({ name }) => name);
  const ids = services.slice(0, 4).map(({ id }) => id);
  if (ids.join() === CRM_ORDER) names.splice(2, 0, ...names.splice(3, 1));
  return names;
}

/** What the contact form offers: each group, with its pages and its further topics. */
export function inquiryCategories(site: Site = publishedSite()): InquiryCategory[] {
  const categories = site.groups.map(({ id, name, services, topics }) => ({
    id,
    name,
    services: [...new Set([...inFormOrder(services), ...topics])],
  }));
  return categories.length > 0 ? categories : [GENERAL];
}

/** A group that has been hidden or deleted keeps its name. */
export function categoryName(id: string): string {
  if (id === GENERAL.id) return GENERAL.name;
  if (id === INTRO_CALL_CATEGORY) return "Intro Call";
  if (id === NO_GROUP) return publishedSite().frame.servicesLabel;
  return lastKnownName(id, "group") ?? id;
}

/** All that a lead can have been filed under. */
export function everyCategoryId(): string[] {
  const groups = publishedPages().filter(({ kind }) => kind === "group");
  return [GENERAL.id, INTRO_CALL_CATEGORY, NO_GROUP, ...groups.map(({ id }) => id)];
}
