import { createContext, useContext } from "react";
import type { FormValues } from "~/web/shared/messages";
import type { Draft } from "./drafts";

export interface FormState {
  /** Makes the ids of this form's fields unique on the page. */
  idPrefix: string;
  fieldErrors: Record<string, string>;
  /** What was typed, after a failure. */
  values?: FormValues;
  /** The record that is being edited. */
  defaults?: FormValues;
  isBusy: boolean;
  /** The last submission may have arrived. */
  isUnanswered?: boolean;
  /** What an earlier visit left, if it was put back. */
  restored?: Draft;
  /** For a Cancel button, after which the text is not offered again. */
  forgetDraft?: () => void;
}

export const FormStateContext = createContext<FormState>({
  idPrefix: "",
  fieldErrors: {},
  isBusy: false,
});

export function useFormState(): FormState {
  return useContext(FormStateContext);
}
