import { seededId } from "./agency";

export interface PrivatePage {
  path: string;
  /** Searches and all-time reports may slow down more as the data grows. */
  readsEverything?: boolean;
}

const [userId, orderId, ticketId] = ["user", "order", "ticket"].map((kind) => seededId(kind, 0));

/** The pages of a seeded agency's first client. */
export const PORTAL_PAGES: PrivatePage[] = [
  "/consultant",
  "/consultant/sessions",
  "/consultant/book?service=crm-solutions&minutes=30",
  "/consultant/hours",
  "/consultant/hours/purchases",
  "/consultant/quick-order",
  "/consultant/analytics",
  "/consultant/billing",
  `/consultant/billing/${orderId}`,
  "/consultant/support",
  `/consultant/support/${ticketId}`,
  "/consultant/settings",
  "/consultant/team",
].map((path) => ({ path }));

const LISTS = [
  "/admin/clients",

  "/admin/users",
  "/admin/sessions",
  "/admin/sessions?tab=hours",
  "/admin/payments",
  "/admin/support-tickets",
  "/admin/leads",
  "/admin/mail",
  "/admin/audit",
];

export const ADMIN_PAGES: PrivatePage[] = [
  { path: "/admin", readsEverything: true },
  { path: "/admin/search?q=client1@example", readsEverything: true },
  ...[
    ...LISTS,
    `/admin/users/${userId}`,
    `/admin/clients/${userId}`,
    `/admin/clients/${userId}?tab=statement`,
    `/admin/clients/${userId}?tab=billing`,
    `/admin/payments/${orderId}`,
    `/admin/support-tickets/${ticketId}`,
    "/admin/calendar",
    "/admin/calendar?view=week",
    "/admin/settings",
    "/admin/staff",
    `/admin/clients/${userId}/people`,
    "/admin/data",
    "/admin/backups",
  ].map((path) => ({ path })),
  ...LISTS.map((list) => ({
    path: `${list}${list.includes("?") ? "&" : "?"}q=${list.endsWith("leads") ? "lead" : "client"}1@example`,
    readsEverything: true,
  })),
];
