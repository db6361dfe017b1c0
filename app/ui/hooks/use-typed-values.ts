import { type RefObject, useEffect, useState } from "react";

export type TypedValues = Record<string, string | undefined>;

/** What the form around an element holds now. Null until script has read it. */
export function useTypedValues(inside: RefObject<HTMLElement>): TypedValues | null {
  const [json, setJson] = useState<string | null>(null);

  // After every render, since new fields may have come with new choices.
  useEffect(() => {
    const form = inside.current?.closest("form");
    if (!form) return;
    // Later than React's own handler, whose work a render in the midst of the event would undo.
    const read = (): void =>
      void setTimeout(() => setJson(JSON.stringify(Object.fromEntries(new FormData(form)))));
    read();
    form.addEventListener("input", read);
    return () => form.removeEventListener("input", read);
  });

  return json === null ? null : JSON.parse(json);
}
