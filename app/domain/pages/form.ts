/** Content to the flat values of its form, and back. */
import { cleanLine, cleanText } from "../basics/fields";
import { type Content, type Field, type Fields, nameOf, ROOT_NAME, type Value } from "./fields";
import { isListItem, withoutBullet } from "./prose";
import { placesIn, readContent } from "./stored";

export type PageValues = Record<string, string | string[]>;

/** A blank line between paragraphs, and none within a list. */
function proseText(lines: string[]): string {
  return lines
    .map((line, index) => {
      const isInList = isListItem(line) && isListItem(lines[index + 1] ?? "");
      return line + (isInList ? "\n" : "\n\n");
    })
    .join("")
    .trimEnd();
}

/** As a browser would post them. A list's own value is its length. */
export function toFormValues(fields: Fields, content: Content): PageValues {
  const values: PageValues = {};
  for (const { field, name, value } of placesIn(fields, content)) {
    if (field.kind === "list") values[name] = String((value as Content[]).length);
    else if (field.kind === "lines") values[name] = (value as string[]).join("\n");
    else if (field.kind === "prose") values[name] = proseText(value as string[]);
    else if (field.kind === "choices") values[name] = value as string[];
    else if (value === true) values[name] = "on";
    else if (typeof value === "string") values[name] = value;
  }
  return values;
}

/** Word processors also break lines with these, and leave soft hyphens behind. */
function linesOf(typed: unknown): string[] {
  const text = String(typed)
    .replace(/[\v\f\u0085\u2028\u2029]/g, "\n")
    .replaceAll("\u00ad", "");
  return cleanText(text).split("\n").map(cleanLine).filter(Boolean);
}

function readField(field: Field, values: PageValues, name: string, before: Value): Value {
  const typed = values[name];
  if (field.kind === "flag") return typed === "on";
  if (field.kind === "choices") return [...new Set([typed ?? []].flat())];
  if (field.kind === "group" || field.kind === "section") {
    return fromFormValues(field.fields, values, before as Content, name);
  }
  if (field.kind === "list") {
    const items = before as Content[];
    const length = /^\d+$/.test(String(typed)) ? Number(typed) : items.length;
    return Array.from({ length: Math.min(length, field.max) }, (_, index) =>
      fromFormValues(field.fields, values, items[index], nameOf(name, index)),
    );
  }
  if (typed === undefined) return before;
  if (field.kind === "prose") return linesOf(typed);
  return field.kind === "lines" ? linesOf(typed).map(withoutBullet) : linesOf(typed).join(" ");
}

/** A text that the form did not have, as after an upgrade, stays as it was `before`. */
export function fromFormValues(
  fields: Fields,
  values: PageValues,
  before: Content | undefined,
  prefix = ROOT_NAME,
): Content {
  const known = readContent(fields, before);
  return Object.fromEntries(
    Object.entries(fields).map(([key, field]) => [
      key,
      readField(field, values, nameOf(prefix, key), known[key] ?? ""),
    ]),
  );
}

/**
 * Carries out a list's button, such as `up:page-stats:2`, on the content. Returns the name of the
 * item or list to show next, or undefined if there is no such button.
 */
export function changeList(fields: Fields, content: Content, step: string): string | undefined {
  const [verb, name = "", place] = step.split(":");
  const found = [...placesIn(fields, content)].find((candidate) => candidate.name === name);
  if (found?.field.kind !== "list") return undefined;
  const items = found.value as Content[];
  if (verb === "add") {
    if (items.length < found.field.max) items.push(readContent(found.field.fields, {}));
    return nameOf(name, items.length - 1);
  }
  const index = Number(place);
  const item = items[index];
  if (!item || !["up", "down", "remove"].includes(verb ?? "")) return undefined;
  items.splice(index, 1);
  if (verb === "remove") return items.length > 0 ? nameOf(name, Math.max(index - 1, 0)) : name;
  const target = Math.min(Math.max(index + (verb === "up" ? -1 : 1), 0), items.length);
  items.splice(target, 0, item);
  return nameOf(name, target);
}
