import { type ServiceGroupId, serviceMenu } from "../catalog/service-menu";

interface TicketService {
  value: string;
  label: string;
}

interface TicketCategory extends TicketService {
  services: TicketService[];
}

function pagesOf(groupId: ServiceGroupId): TicketService[] {
  return serviceMenu
    .filter(({ id }) => id === groupId)
    .flatMap(({ services }) => services.map(({ slug, name }) => ({ value: slug, label: name })));
}

const CRM_PAGES = pagesOf("crm-solutions");
const isCustomCrm = ({ value }: TicketService): boolean => value === "custom-crm";

/** What a ticket can be about. A ticket stores the service's value. */
export const TICKET_CATEGORIES: TicketCategory[] = [
  {
    value: "web-development",
    label: "Web Development",
    services: [...pagesOf("web-development"), ...CRM_PAGES.filter(isCustomCrm)],
  },
  {
    value: "ai-analytics",
    label: "AI & Analytics",
    services: [...pagesOf("ai-integration"), ...CRM_PAGES.filter((page) => !isCustomCrm(page))],
  },
  { value: "design-services", label: "Design Services", services: pagesOf("creative-services") },
  {
    value: "support-other",
    label: "Support & Other",
    services: [
      { value: "general-support", label: "General Support" },
      { value: "billing-payment", label: "Billing & Payment" },
      { value: "technical-issue", label: "Technical Issue" },
      { value: "feature-request", label: "Feature Request" },
    ],
  },
];

export const TICKET_SERVICES = TICKET_CATEGORIES.flatMap(({ services }) => services);

export function ticketServiceName(service: string): string {
  return TICKET_SERVICES.find(({ value }) => value === service)?.label ?? service;
}

export function categoryOf(service: string): TicketCategory | undefined {
  return TICKET_CATEGORIES.find(({ services }) => services.some(({ value }) => value === service));
}
