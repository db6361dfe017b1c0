/** `warning`: the site works, but lacks something. `pending`: the answer has yet to come. */
export type HealthStatus = "ok" | "warning" | "failing" | "pending";

export interface Finding {
  status: HealthStatus;
  detail: string;
  /** What the owner should do about it. */
  remedy?: string;
}

export interface HealthCheck extends Finding {
  name: string;
}

export function ok(detail: string): Finding {
  return { status: "ok", detail };
}

export function warning(detail: string, remedy: string): Finding {
  return { status: "warning", detail, remedy };
}

export function failing(detail: string, remedy: string): Finding {
  return { status: "failing", detail, remedy };
}
