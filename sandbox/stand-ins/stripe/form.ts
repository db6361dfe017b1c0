import { ValidationError } from "./errors";

export interface Form {
  [name: string]: string | Form;
}

/**
 * Decodes `a[b][0]=c` into nested objects. Lists stay keyed by index, because only a schema can
 * tell a list from metadata with numeric keys.
 */
export function parseForm(encoded: string): Form {
  const form = emptyForm();
  for (const [name, value] of new URLSearchParams(encoded)) {
    const [first = "", ...rest] = name.replaceAll("]", "").split("[");
    assign(form, first, rest, value);
  }
  return form;
}

function assign(form: Form, segment: string, rest: string[], value: string): void {
  const key = segment === "" ? String(Object.keys(form).length) : segment;
  const [next, ...remaining] = rest;
  if (next === undefined) {
    form[key] = value;
    return;
  }
  const child = (form[key] ??= emptyForm());
  if (typeof child === "string") {
    throw new ValidationError(`Invalid object: ${key}`, { param: key });
  }
  assign(child, next, remaining, value);
}

/** Without a prototype, names such as `constructor` are ordinary keys. */
function emptyForm(): Form {
  return Object.create(null) as Form;
}
