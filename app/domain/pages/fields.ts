/**
 * The vocabulary of the pages' schemas. A schema is plain data, from which come its form, the
 * reading of that form and of stored content, and what visitors are shown.
 */
import type { Block } from "./prose";

interface Labelled {
  label: string;
  hint?: string;
  /** A page cannot be published without it. */
  isRequired?: boolean;
  /** Its section, or its item of a list, is left out while it is empty. */
  isEssential?: boolean;
}

/** Choices that the schema cannot list, since they are the site's own. */
export type ChoiceSource = "groups" | "services" | "colors" | "icons";

export type Line = Labelled & { kind: "line"; limit: number };
/** Short entries, one on each line. */
export type Lines = Labelled & { kind: "lines"; limit: number };
/** Paragraphs, lists and links. */
export type Prose = Labelled & { kind: "prose"; limit: number };
export type Flag = Labelled & { kind: "flag" };
export type Choice = Labelled & { kind: "choice"; source: ChoiceSource };
export type Choices = Labelled & { kind: "choices"; source: ChoiceSource };
/** The path of a bundled drawing, or the id of an upload. `imageAlt` beside it describes it. */
export type Image = Labelled & { kind: "image" };
export type Group<Of = Fields> = Labelled & { kind: "group"; fields: Of };
/** A group that is left out when it is hidden or has no words. */
export type Section<Of = Fields> = Labelled & { kind: "section"; fields: Of };
export type List<Of = Fields> = Labelled & { kind: "list"; noun: string; max: number; fields: Of };

export type Field = Line | Lines | Prose | Flag | Choice | Choices | Image | Group | Section | List;

export interface Fields {
  [key: string]: Field;
}

/** Content of any schema. */
export interface Content {
  [key: string]: Value;
}
export type Value = string | boolean | string[] | Content | Content[];

/** Content as `app/content` holds it, where whatever is left out is empty. */
export type Written<Of> = {
  [Key in keyof Of]?: Of[Key] extends List<infer Item>
    ? Written<Item>[]
    : Of[Key] extends { fields: infer Inner }
      ? Written<Inner>
      : Of[Key] extends Lines | Prose | Choices
        ? string[]
        : Of[Key] extends Flag
          ? boolean
          : string;
};

interface ShownLeaf {
  line: string;
  lines: string[];
  prose: Block[];
  flag: boolean;
  choice: string;
  choices: string[];
  image: string;
}

/** Content as visitors get it: with the facts filled in, and without what is hidden or empty. */
export type Shown<Of> = {
  [Key in keyof Of]: Of[Key] extends List<infer Item>
    ? Shown<Item>[]
    : Of[Key] extends Section<infer Inner>
      ? Shown<Inner> | null
      : Of[Key] extends Group<infer Inner>
        ? Shown<Inner>
        : Of[Key] extends { kind: infer Kind extends keyof ShownLeaf }
          ? ShownLeaf[Kind]
          : never;
};

type Notes = Omit<Labelled, "label">;

export const LINE_LIMIT = 160;

export function line(label: string, notes: Notes & { limit?: number } = {}): Line {
  return { kind: "line", label, limit: LINE_LIMIT, ...notes };
}

/** A sentence or a few, shown as one paragraph. */
export function text(label: string, notes: Notes = {}): Line {
  return line(label, { limit: 1000, ...notes });
}

export function lines(label: string, notes: Notes = {}): Lines {
  return { kind: "lines", label, limit: 1500, hint: "One on each line.", ...notes };
}

export function prose(label: string): Prose {
  const hint =
    "Each line is a paragraph. Start a line with - or 1. for a list. A link is [its words](https://example.com).";
  return { kind: "prose", label, hint, limit: 30_000 };
}

export function flag(label: string): Flag {
  return { kind: "flag", label };
}

export function choice(label: string, source: ChoiceSource): Choice {
  return { kind: "choice", label, source };
}

export function choices(label: string, source: ChoiceSource): Choices {
  return { kind: "choices", label, source };
}

export function picture(hint: string): { image: Image; imageAlt: Line } {
  return {
    image: { kind: "image", label: "Picture", hint },
    imageAlt: line("Picture's description", {
      hint: "What it shows, for people who cannot see it.",
    }),
  };
}

export function group<Of extends Fields>(label: string, fields: Of, hint?: string): Group<Of> {
  return { kind: "group", label, hint, fields };
}

export function section<Of extends Fields>(
  label: string,
  fields: Of,
  hint?: string,
): Section<Of & { isHidden: Flag }> {
  const isHidden = flag("Hide this section");
  return { kind: "section", label, hint, fields: { isHidden, ...fields } };
}

export function list<Of extends Fields>(
  label: string,
  notes: Notes & { noun: string; max: number },
  fields: Of,
): List<Of> {
  return { kind: "list", label, ...notes, fields };
}

/** A form field's name, such as `page-stats-0-value`. The page itself is `page`. */
export function nameOf(parent: string, key: string | number): string {
  return `${parent}-${key}`;
}

export const ROOT_NAME = "page";

/** Added to a picture's name for its file input. */
export const UPLOAD_SUFFIX = "-upload";
