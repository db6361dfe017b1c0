import { minutesField } from "../basics/duration";
import { optional, textField } from "../basics/fields";
import { MAX_SESSION_MINUTES } from "./timer";

export const sessionMinutesField = minutesField("Minutes", { min: 1, max: MAX_SESSION_MINUTES });

export const workNoteField = textField("Work note");

export const optionalWorkNoteField = optional(workNoteField);
