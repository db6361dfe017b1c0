export const SERVICE_IDS = [
  "web-development",
  "ai-integration",
  "crm-solutions",
  "business-strategy",
] as const;

export type ServiceId = (typeof SERVICE_IDS)[number];

const SERVICE_NAMES: Record<ServiceId, string> = {
  "web-development": "Web Development",
  "ai-integration": "AI Integration",
  "crm-solutions": "CRM Solutions",
  "business-strategy": "Business Strategy",
};

export const SERVICE_OPTIONS = SERVICE_IDS.map((value) => ({ value, label: SERVICE_NAMES[value] }));

export function isServiceId(id: unknown): id is ServiceId {
  return SERVICE_IDS.includes(id as ServiceId);
}

export function serviceName(id: string): string {
  return isServiceId(id) ? SERVICE_NAMES[id] : id;
}
