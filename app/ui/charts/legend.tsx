import clsx from "clsx";
import type { ReactNode } from "react";
import { isServiceId, type ServiceId, serviceName } from "~/domain/catalog/services";

const FILLS: Record<ServiceId, string> = {
  "web-development": "fill-brand",
  "ai-integration": "fill-lilac",
  "crm-solutions": "fill-sky",
  "business-strategy": "fill-coral",
};

/** A service has its colour from the shop, except that lime gives way to a green that shows on white. */
export function serviceFill(service: string): string {
  return isServiceId(service) ? FILLS[service] : "fill-edge";
}

export function ServiceKey({ service }: { service: string }): ReactNode {
  return (
    <span className="inline-flex items-center gap-2">
      <svg aria-hidden className={clsx("size-3 shrink-0", serviceFill(service))}>
        <rect width="100%" height="100%" rx="3" />
      </svg>
      {serviceName(service)}
    </span>
  );
}

export function Legend({ services }: { services: string[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-5 gap-y-1 text-sm">
      {services.map((service) => (
        <li key={service}>
          <ServiceKey service={service} />
        </li>
      ))}
    </ul>
  );
}
