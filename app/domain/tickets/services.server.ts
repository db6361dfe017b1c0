import { ANY_SERVICE } from "../catalog/services";
import { serviceName, shopServices } from "../catalog/store.server";
import type { ServiceGroup } from "../pages/site.server";
import { lastKnownName, publishedSite } from "../pages/store.server";
import { settings } from "../settings/store.server";

interface TicketService {
  value: string;
  label: string;
}

export interface TicketCategory extends TicketService {
  services: TicketService[];
}

const SUPPORT: TicketCategory = {
  value: "support-other",
  label: "Support & Other",
  services: [
    { value: "general-support", label: "General Support" },
    { value: "billing-payment", label: "Billing & Payment" },
    { value: "technical-issue", label: "Technical Issue" },
    { value: "feature-request", label: "Feature Request" },
  ],
};

const STARTING_MENU = "Web Development,AI Integration,CRM Solutions,Creative Services";

function pagesOf(group: ServiceGroup | undefined): TicketService[] {
  return group?.services.map(({ id, name }) => ({ value: id, label: name })) ?? [];
}

/** The four starting groups make three categories. */
function startingCategories([web, ai, crm, creative]: ServiceGroup[]): TicketCategory[] {
  const isCustomCrm = ({ value }: TicketService): boolean => value === "custom-crm";
  return [
    {
      value: "web-development",
      label: "Web Development",
      services: [...pagesOf(web), ...pagesOf(crm).filter(isCustomCrm)],
    },
    {
      value: "ai-analytics",
      label: "AI & Analytics",
      services: [...pagesOf(ai), ...pagesOf(crm).filter((page) => !isCustomCrm(page))],
    },
    { value: "design-services", label: "Design Services", services: pagesOf(creative) },
  ];
}

/** Sets a service of the catalogue apart from a page with the same id. */
const OF_CATALOG = "catalog:";

/** Portal-only mode has no service pages, so the catalogue stands in. */
function catalogCategories(): TicketCategory[] {
  const services = shopServices()
    .filter(({ id }) => id !== ANY_SERVICE)
    .map(({ id, name }) => ({ value: OF_CATALOG + id, label: name }));
  return services.length > 0 ? [{ value: "services", label: "Services", services }] : [];
}

/** What a ticket can be about: the service pages by group, and support. It stores a service's value. */
export function ticketCategories(): TicketCategory[] {
  if (settings().website.mode !== "full") return [...catalogCategories(), SUPPORT];
  const groups = publishedSite().groups.filter(({ services }) => services.length > 0);
  const categories =
    groups.map(({ name }) => name).join() === STARTING_MENU
      ? startingCategories(groups)
      : groups.map((group) => ({ value: group.id, label: group.name, services: pagesOf(group) }));
  return [...categories, SUPPORT];
}

/** A page that has been hidden or deleted keeps its name. */
export function ticketServiceName(service: string): string {
  if (service.startsWith(OF_CATALOG)) return serviceName(service.slice(OF_CATALOG.length));
  const support = SUPPORT.services.find(({ value }) => value === service);
  return support?.label ?? lastKnownName(service, "service") ?? service;
}

export function withServiceName<Ticket extends { service: string }>(
  ticket: Ticket,
): Ticket & { serviceName: string } {
  return { ...ticket, serviceName: ticketServiceName(ticket.service) };
}

export function categoryOf(service: unknown): TicketCategory | undefined {
  return ticketCategories().find(({ services }) => services.some(({ value }) => value === service));
}
