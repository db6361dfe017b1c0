import { type Content, type Field, type Fields, nameOf, ROOT_NAME, type Value } from "./fields";

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function readValue(field: Field, stored: unknown, fallback: unknown): Value {
  const candidates = [stored, fallback];
  const list = candidates.find((value): value is unknown[] => Array.isArray(value)) ?? [];
  switch (field.kind) {
    case "line":
    case "choice":
    case "image":
      return candidates.find((value) => typeof value === "string") ?? "";
    case "flag":
      return candidates.find((value) => typeof value === "boolean") ?? false;
    case "lines":
    case "prose":
    case "choices":
      // An earlier schema may have had a single line here.
      if (typeof stored === "string") return stored ? [stored] : [];
      return list.filter((entry) => typeof entry === "string");
    case "group":
    case "section":
      return readContent(field.fields, stored, fallback);
    case "list":
      return list.slice(0, field.max).map((item) => readContent(field.fields, item));
  }
}

/**
 * Fits anything to a schema, so that content of another release opens. A field that is missing or
 * of the wrong type is taken from `fallback`, or else is empty. Unknown fields are dropped.
 */
export function readContent(fields: Fields, stored: unknown, fallback?: unknown): Content {
  const [own, other] = [isRecord(stored) ? stored : {}, isRecord(fallback) ? fallback : {}];
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [key, readValue(field, own[key], other[key])]),
  );
}

/** As `readContent`, from a column. Text that is not JSON gives the fallback. */
export function parseContent(fields: Fields, json: string, fallback?: unknown): Content {
  try {
    return readContent(fields, JSON.parse(json), fallback);
  } catch {
    return readContent(fields, fallback);
  }
}

export interface Place {
  field: Field;
  /** Its name in the form. */
  name: string;
  /** The labels of the groups and items that it is in. */
  trail: string[];
  /** What holds it, under `key`. */
  parent: Content;
  key: string;
  value: Value;
}

/** Every field of some content, at every depth. */
export function* placesIn(
  fields: Fields,
  parent: Content,
  prefix = ROOT_NAME,
  trail: string[] = [],
): Generator<Place> {
  for (const [key, field] of Object.entries(fields)) {
    const name = nameOf(prefix, key);
    const value = parent[key] ?? "";
    yield { field, name, trail, parent, key, value };
    if (field.kind === "list") {
      for (const [index, item] of (value as Content[]).entries()) {
        const label = `${field.noun} ${index + 1}`;
        yield* placesIn(field.fields, item, nameOf(name, index), [...trail, label]);
      }
    } else if ("fields" in field) {
      yield* placesIn(field.fields, value as Content, name, [...trail, field.label]);
    }
  }
}
