import clsx from "clsx";
import type { ReactNode } from "react";
import { useServiceName } from "../hooks/use-services";
import { useServiceFill } from "./use-service-fill";

export function ServiceKey({ service, series }: { service: string; series?: string[] }): ReactNode {
  const serviceName = useServiceName();
  const serviceFill = useServiceFill(series);
  return (
    <span className="inline-flex items-center gap-2">
      <svg aria-hidden className={clsx("size-3 shrink-0", serviceFill(service))}>
        <rect width="100%" height="100%" rx="3" />
      </svg>
      {serviceName(service)}
    </span>
  );
}

export function Legend({ services, series }: { services: string[]; series?: string[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-5 gap-y-1 text-sm">
      {services.map((service) => (
        <li key={service}>
          <ServiceKey service={service} series={series} />
        </li>
      ))}
    </ul>
  );
}
