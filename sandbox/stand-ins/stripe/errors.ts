interface ErrorDetails {
  status?: number;
  type?: "invalid_request_error" | "idempotency_error" | "api_error" | "card_error";
  code?: string;
  param?: string;
  /** More fields of the error, such as a decline's `payment_intent`. */
  more?: object;
}

export interface Reply {
  status: number;
  /** Already serialised, so that a replay does not reflect later changes to the object. */
  json: string;
  replayed?: boolean;
}

/** A refusal that reaches the SDK in Stripe's error format. */
export class ApiError extends Error {
  readonly details: ErrorDetails;

  constructor(message: string, details: ErrorDetails = {}) {
    super(message);
    this.details = details;
  }

  toReply(): Reply {
    const { status = 400, type = "invalid_request_error", code, param, more } = this.details;
    const error = { ...more, type, code, param, message: this.message };
    return { status, json: JSON.stringify({ error }) };
  }
}

/** A request refused before any work began, which leaves its idempotency key unused. */
export class ValidationError extends ApiError {}

export function find<T>(objects: Map<string, T>, kind: string, id: string): T {
  const object = objects.get(id);
  if (!object) {
    throw new ApiError(`No such ${kind}: '${id}'`, { status: 404, code: "resource_missing" });
  }
  return object;
}
