import clsx from "clsx";
import type { ReactNode } from "react";
import { EVERYONE } from "~/domain/calendars/names";
import type { TeamChoice } from "~/domain/scheduling/entries.server";
import { ButtonLink } from "../../kit/button";
import { useQueryLink } from "../../scheduling/use-query-link";

/** Each text colour stays the page's own, so that all of these are legible. */
const COLOURS = [
  { dot: "bg-info", block: "border-info bg-info-soft" },
  { dot: "bg-caution", block: "border-caution bg-caution-soft" },
  { dot: "bg-success", block: "border-success bg-success-soft" },
  { dot: "bg-lilac", block: "border-lilac bg-[color-mix(in_srgb,var(--color-lilac)_30%,white)]" },
  { dot: "bg-warning", block: "border-warning bg-warning-soft" },
  { dot: "bg-danger", block: "border-danger bg-danger-soft" },
  { dot: "bg-sky", block: "border-sky bg-[color-mix(in_srgb,var(--color-sky)_30%,white)]" },
] as const;

export function colourOf(
  { options }: Pick<TeamChoice, "options">,
  calendarId: string | null,
): (typeof COLOURS)[number] {
  const index = options.findIndex(({ value }) => value === calendarId);
  return COLOURS[index % COLOURS.length] ?? COLOURS[0];
}

/** Chooses whose calendar a page shows, and is the key to their colours. */
export function TeamSwitch({
  team,
  offersAll,
}: {
  team: Omit<TeamChoice, "managed">;
  offersAll?: boolean;
}): ReactNode {
  const linkWith = useQueryLink();
  if (team.options.length < 2) return null;
  const options = offersAll
    ? [{ value: EVERYONE, label: "Whole Team" }, ...team.options]
    : team.options;
  return (
    <nav aria-label="Whose calendar" className="flex flex-wrap gap-2">
      {options.map(({ value, label }) => (
        <ButtonLink
          key={value}
          to={linkWith({ calendar: value, page: null })}
          preventScrollReset
          size="sm"
          variant={value === team.chosen ? "primary" : "secondary"}
          aria-current={value === team.chosen || undefined}
        >
          {offersAll && value !== EVERYONE && (
            <span
              className={clsx(
                "size-2.5 shrink-0 rounded-full ring-2 ring-white",
                colourOf(team, value).dot,
              )}
            />
          )}
          {label}
        </ButtonLink>
      ))}
    </nav>
  );
}
