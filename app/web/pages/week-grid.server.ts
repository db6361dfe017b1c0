/** The form of the week grid. */
import { redirect, type TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { MINUTES_IN_DAY } from "~/domain/basics/days";
import { formatCount, formatDate, formatHours } from "~/domain/basics/format";
import { gridOf } from "~/domain/reports/work/week.server";
import { isGlobalTestMode } from "~/domain/settings/store.server";
import { cellTexts, parseCellName, parseRowName } from "~/domain/work/grid";
import { type CellEdit, type SavedWeek, saveWeek } from "~/domain/work/grid.server";
import { parseLength } from "~/domain/work/length";
import { assertMayChangeWorkOf } from "~/domain/work/rules.server";
import { onlyEdits } from "../request/edits.server";
import { form, type FormHandler } from "../request/forms.server";
import type { Visit } from "../request/gate.server";
import { redirectWithSuccess } from "../request/toast.server";
import type { FormValues } from "../shared/messages";
import { parseSaved, SAVED_FIELD, type SavedValues } from "../shared/saved-values";
import { TIME_PATH } from "../shared/time-paths";
import { pathOf } from "../shared/urls";
import { dayParam, staffParam } from "./work-entry.server";

interface PostedWeek {
  cells: CellEdit[];
  after: string | null;
}

/** Leaves out the cells that are as the page showed them. One that it did not have counts as empty. */
function withoutUnedited(input: unknown): FormValues {
  const posted = input as FormValues;
  const seen = parseSaved(posted[SAVED_FIELD]);
  if (!seen) return posted;
  const cells = Object.keys(posted).filter(parseCellName);
  const shown: SavedValues = Object.fromEntries(cells.map((name) => [name, seen[name] ?? ""]));
  const edited = Object.entries(posted).filter(
    ([name, typed]) => String(typed).trim() !== shown[name],
  );
  return { ...Object.fromEntries(edited), [SAVED_FIELD]: JSON.stringify(shown) };
}

/** An empty cell holds no time. */
const weekSchema = z.record(z.unknown()).transform((posted, context): PostedWeek => {
  const cells = Object.entries(posted).flatMap(([name, value]) => {
    const cell = parseCellName(name);
    const typed = String(value ?? "").trim();
    if (!cell) return [];

    const minutes = typed ? parseLength(typed, formatDate(cell.date), MINUTES_IN_DAY) : 0;
    if (typeof minutes === "number") return { ...cell, minutes };
    context.addIssue({ code: "custom", path: [name], message: minutes });
    return [];
  });
  return { cells, after: typeof posted.after === "string" ? posted.after : null };
});

function describeWeek(
  { changedCells, unbilledMinutes, copiedRows }: SavedWeek,
  after: string | null,
): string {
  const copied =
    copiedRows > 0
      ? `Copied ${formatCount(copiedRows, "row")}.`
      : "Last week has no other rows to copy.";
  const parts = [
    changedCells > 0 && `Saved ${formatCount(changedCells, "change")}.`,
    unbilledMinutes > 0 && `${formatHours(unbilledMinutes)} of that work is unbilled.`,
    changedCells > 0 && isGlobalTestMode() && "Test mode is on, so new entries are test work.",
    after === "copy" && copied,
    after && parseRowName(after) && "Removed the empty row.",
  ];
  return parts.filter(Boolean).join(" ") || "Nothing had changed.";
}

/** Each button of the grid saves it first, so that none loses what was typed. `after` says what follows. */
export function weekForm(visit: Visit): FormHandler<TypedResponse<never>> {
  const date = dayParam(visit);
  const staffId = staffParam(visit) ?? visit.actor.id ?? "";
  assertMayChangeWorkOf(visit.actor, staffId);
  const saved = async (): Promise<SavedValues> =>
    cellTexts(await gridOf(visit.actor, staffId, date));

  return form(
    z.preprocess(withoutUnedited, onlyEdits(weekSchema, saved)),
    async ({ cells, after }, { actor }) => {
      const removedRow = after ? parseRowName(after) : null;
      const outcome = await saveWeek({
        actor,
        staffId,
        date,
        cells,
        removedRow,
        copiesLastWeek: after === "copy",
      });
      const next = after === "add" ? `${TIME_PATH}/row${visit.url.search}` : pathOf(visit.url);
      if (after === "add" && outcome.changedCells === 0) return redirect(next, 303);
      return redirectWithSuccess(next, describeWeek(outcome, after));
    },
    { failureText: "The week was not saved" },
  );
}
