import { type Facts, fillIn } from "./facts";
import type { Content, Field, Fields, Value } from "./fields";
import { shownPicture } from "./pictures";
import { parseProse } from "./prose";
import { type Copy, type PageKind, SCHEMAS } from "./schemas";

type ShownFields = Record<string, unknown>;

function isEmpty(value: unknown): boolean {
  return !value || (Array.isArray(value) && value.length === 0);
}

/** It takes words, and all that is essential. A picture or an icon alone says nothing. */
function isWorthShowing(fields: Fields, shown: ShownFields): boolean {
  const entries = Object.entries(fields);
  const worded = entries.filter(
    ([key, { kind }]) => key !== "imageAlt" && ["line", "lines", "prose", "list"].includes(kind),
  );
  return (
    !shown.isHidden &&
    worded.some(([key]) => !isEmpty(shown[key])) &&
    entries.every(([key, { isEssential }]) => !isEssential || !isEmpty(shown[key]))
  );
}

function showValue(field: Field, value: Value, facts: Facts): unknown {
  switch (field.kind) {
    case "line":
      return fillIn(value as string, facts);
    case "lines":
    case "prose": {
      const lines = (value as string[]).map((line) => fillIn(line, facts)).filter(Boolean);
      return field.kind === "prose" ? parseProse(lines) : [...new Set(lines)];
    }
    case "group":
      return showFields(field.fields, value as Content, facts);
    case "section": {
      const shown = showFields(field.fields, value as Content, facts);
      return isWorthShowing(field.fields, shown) ? shown : null;
    }
    case "list":
      return (value as Content[])
        .map((item) => showFields(field.fields, item, facts))
        .filter((item) => isWorthShowing(field.fields, item));
    default:
      return value;
  }
}

function showFields(fields: Fields, content: Content, facts: Facts): ShownFields {
  const shown = Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      showValue(field, content[key] ?? "", facts),
    ]),
  );
  return fields.image ? { ...shown, ...shownPicture(String(content.image)) } : shown;
}

/** `content` must have come through `readContent`, which is what makes the casts here safe. */
export function show<Kind extends PageKind>(
  kind: Kind,
  content: Content,
  facts: Facts,
): Copy<Kind> {
  return showFields(SCHEMAS[kind], content, facts) as Copy<Kind>;
}
