export type DomainErrorCode =
  | "invalid"
  | "forbidden"
  | "not_found"
  | "too_large"
  | "rate_limited"
  | "unavailable";

/** An expected failure. Its message is written for the user, and nothing has been changed. */
export class DomainError extends Error {
  readonly code: DomainErrorCode;
  /** The form field beside which the message belongs. */
  readonly field: string | undefined;

  constructor(message: string, options: { code?: DomainErrorCode; field?: string } = {}) {
    super(message);
    this.code = options.code ?? "invalid";
    this.field = options.field;
  }
}

/** Narrows the result of a lookup. Another client's record looks the same as a missing one. */
export function found<Record>(record: Record | null | undefined, noun: string): Record {
  if (record == null) throw new DomainError(`That ${noun} was not found.`, { code: "not_found" });
  return record;
}
