/** What was typed into a form and not yet sent. It is kept in this tab alone. */
import { SECRET_FIELD } from "~/web/shared/messages";
import { SAVED_FIELD } from "~/web/shared/saved-values";

export interface Draft {
  /** The fields that were edited, in the form's order. After a reload, a file is only `{}`. */
  fields: Record<string, (string | object)[]>;
  /** What an edit form's fields had started from, as it would have posted that. */
  start?: string;
  /** The key of a submission that got no answer. */
  formKey?: string;
}

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const CHOICES = "select, [type=checkbox], [type=radio]";

/** Holds the files too, which storage cannot. */
const inMemory = new Map<string, Draft>();

/** Storage can be full or turned off, and the draft then lasts as long as the page. */
function withStorage<Result>(work: (storage: Storage) => Result): Result | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

export function findDraft(key: string): Draft | undefined {
  return inMemory.get(key) ?? withStorage((storage) => JSON.parse(storage.getItem(key) ?? ""));
}

export function keepDraft(key: string, draft: Draft): void {
  inMemory.set(key, draft);
  withStorage((storage) => storage.setItem(key, JSON.stringify(draft)));
}

export function forgetDraft(key: string): void {
  inMemory.delete(key);
  withStorage((storage) => storage.removeItem(key));
}

export function forgetAllDrafts(): void {
  inMemory.clear();
  withStorage((storage) => storage.clear());
}

/** Whether any form on the page holds something that would be lost with it. */
export function hasUnsentText(): boolean {
  return document.querySelector("form[data-unsent]") !== null;
}

function keptControls(form: HTMLFormElement): Control[] {
  const controls = form.querySelectorAll<Control>("input[name], textarea[name], select[name]");
  return [...controls].filter(({ type, name }) => type !== "hidden" && !SECRET_FIELD.test(name));
}

/** The fields that somebody typed into before the script arrived. */
export function namesTypedEarly(form: HTMLFormElement): string[] {
  return keptControls(form)
    .filter((control) => !control.matches(CHOICES))
    .filter((control) => control.value.trim() !== (control as HTMLInputElement).defaultValue.trim())
    .map(({ name }) => name);
}

/** Null unless there is text or a file: a choice alone is quickly made again. */
export function readFields(form: HTMLFormElement, names: Set<string>): Draft["fields"] | null {
  const edited = keptControls(form).filter(({ name }) => names.has(name));
  if (!edited.some((control) => control.value && !control.matches(CHOICES))) return null;
  const values = new FormData(form);
  const isGiven = (value: string | File): boolean => typeof value === "string" || value.name !== "";
  return Object.fromEntries(edited.map(({ name }) => [name, values.getAll(name).filter(isGiven)]));
}

export function readStart(form: HTMLFormElement): string | undefined {
  return form.querySelector<HTMLInputElement>(`[name=${SAVED_FIELD}]`)?.value;
}

/** Edits a control as a person would, so that what depends on it follows. False if it was so already. */
function fillControl(control: HTMLInputElement, values: (string | object)[]): boolean {
  if (control.type === "checkbox" || control.type === "radio") {
    if (control.checked === values.includes(control.value)) return false;
    control.click();
    return true;
  }
  if (control.type === "file") {
    const chosen = new DataTransfer();
    for (const value of values) if (value instanceof File) chosen.items.add(value);
    control.files = chosen.files;
  } else {
    const value = values[0] ?? "";
    if (control.value === value) return false;
    // Past React's own setter, which would hide the change from `onChange`.
    Reflect.set(Object.getPrototypeOf(control), "value", value, control);
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** Returns whether that changed anything. */
export function fillFields(form: HTMLFormElement, fields: Draft["fields"]): boolean {
  // Each control is looked up in its turn, since one choice can replace the next field.
  const changes = Object.entries(fields).flatMap(([name, values]) =>
    keptControls(form)
      .filter((control) => control.name === name)
      .map((control) => fillControl(control as HTMLInputElement, values)),
  );
  return changes.includes(true);
}

export function hasLostFiles({ fields }: Draft): boolean {
  const isLost = (value: unknown): boolean => typeof value === "object" && !(value instanceof File);
  return Object.values(fields).flat().some(isLost);
}
