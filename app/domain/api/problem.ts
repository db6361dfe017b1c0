/** Errors, as RFC 9457 words them. */
import { z } from "zod";

export const PROBLEM_TYPE = "application/problem+json";

export const TITLES = {
  400: "Bad Request",
  401: "Unauthorized",
  403: "Forbidden",
  404: "Not Found",
  405: "Method Not Allowed",
  413: "Content Too Large",
  415: "Unsupported Media Type",
  422: "Unprocessable Content",
  429: "Too Many Requests",
  500: "Internal Server Error",
  503: "Service Unavailable",
};

export type ProblemStatus = keyof typeof TITLES;

export const problemSchema = z.lazy(() =>
  z.object({
    type: z.literal("about:blank"),
    title: z.string(),
    status: z.number().int(),
    detail: z.string().describe("What is wrong, for a person to read."),
    errors: z
      .array(z.object({ field: z.string(), message: z.string() }))
      .optional()
      .describe("The fields or parameters at fault, such as `lines[0].unitPrice`."),
  }),
);

export interface FieldError {
  field: string;
  message: string;
}

/** A refusal that only the API knows. Those of operations are `DomainError`s. */
export class Problem extends Error {
  constructor(
    readonly status: ProblemStatus,
    detail: string,
    readonly more: { errors?: FieldError[]; headers?: Record<string, string> } = {},
  ) {
    super(detail);
  }

  get body(): z.infer<typeof problemSchema> {
    const { status, message: detail, more } = this;
    return { type: "about:blank", title: TITLES[status], status, detail, errors: more.errors };
  }

  get headers(): Record<string, string> {
    return { "Content-Type": PROBLEM_TYPE, "Cache-Control": "no-store", ...this.more.headers };
  }
}
