import { Link } from "@remix-run/react";
import clsx from "clsx";
import { ChevronDown, Circle, CircleCheck, CircleMinus } from "lucide-react";
import type { ReactNode } from "react";
import type { Today } from "~/domain/reports/today.server";
import type { Checklist, SetupLine } from "~/domain/setup/line";
import { Badge } from "../../kit/badge";
import { CARD_CLASS } from "../../kit/card";
import { ActionButton } from "../../kit/form";
import { TestMailButton } from "../test-mail-button";

const STATES = {
  open: { icon: Circle, label: "To do", color: "text-edge" },
  done: { icon: CircleCheck, label: "Done", color: "text-success" },
  waived: { icon: CircleMinus, label: "Ticked off", color: "text-muted" },
};

function Line({ line, children }: { line: SetupLine; children?: ReactNode }): ReactNode {
  const { id, topic, title, detail, path, state, waiver } = line;
  const { icon: Icon, label, color } = STATES[state];
  const isOpen = state === "open";
  return (
    <li
      className={clsx(
        "flex flex-wrap items-center gap-x-3",
        topic === "site" ? "gap-y-1.5 py-2.5" : "py-0.5",
      )}
    >
      <div className={clsx("flex min-w-0 flex-1 gap-3", topic === "site" && "basis-56")}>
        <Icon role="img" aria-label={label} className={clsx("mt-0.5 size-5 shrink-0", color)} />
        <div className="min-w-0">
          <Link
            to={path}
            className={clsx(
              "inline-block leading-6",
              isOpen ? "link" : "font-medium hover:underline",
            )}
          >
            {title}
          </Link>
          {detail && <p className="text-muted wrap-anywhere">{detail}</p>}
        </div>
      </div>
      <div className="ml-auto flex flex-wrap justify-end gap-1">
        {children}
        {state !== "done" && (
          <ActionButton
            intent="waive"
            hidden={{ line: id, isWaived: String(isOpen) }}
            variant="ghost"
          >
            {isOpen ? waiver : "Undo"}
            <span className="sr-only"> {title}</span>
          </ActionButton>
        )}
      </div>
    </li>
  );
}

const TEXT_TOPICS = [
  {
    topic: "claims",
    heading: "Starting texts",
    note: "They describe a sample agency. Rewrite or hide each, or keep it if it is true of you.",
  },
  {
    topic: "legal",
    heading: "Legal texts",
    note: "They describe what the site does. Have a lawyer review them.",
  },
];

/** A site that is trading, or has work waiting, gets one folded line, unless the owner has asked for the list. */
export function SetupChecklist({
  checklist,
  isAskedFor,
  today,
}: {
  checklist: Checklist;
  isAskedFor: boolean;
  today: Today | null;
}): ReactNode {
  const { lines, isTrading, canSendMail } = checklist;
  const hasWork = today && [today.calls, today.timers, today.tickets].some(({ length }) => length);
  const left = lines.filter(({ state }) => state === "open").length;
  const about = (topic: string): SetupLine[] => lines.filter((line) => line.topic === topic);
  const texts = TEXT_TOPICS.filter(({ topic }) => about(topic).length > 0);
  return (
    <details open={isAskedFor || !(isTrading || hasWork)} className={clsx(CARD_CLASS, "group")}>
      <summary className="flex list-none items-center gap-3 rounded-card p-5 sm:px-6">
        <h2 className="mr-auto text-xl">Set-Up Checklist</h2>
        <Badge tone={left > 0 ? "yellow" : "green"}>{left > 0 ? `${left} left` : "All done"}</Badge>
        <ChevronDown className="size-5 shrink-0 text-muted group-open:rotate-180" />
      </summary>
      <div
        className={clsx(
          "grid grid-cols-1 items-start gap-x-10 gap-y-6 px-5 pb-5 text-sm sm:px-6",
          texts.length > 0 && "xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]",
        )}
      >
        <ul className="divide-y border-t">
          {about("site").map((line) => (
            <Line key={line.id} line={line}>
              {line.id === "mail" && canSendMail && <TestMailButton />}
            </Line>
          ))}
        </ul>
        {texts.length > 0 && (
          <div className="grid grid-cols-1 gap-4 rounded-control bg-paper p-4">
            {texts.map(({ topic, heading, note }) => (
              <div key={topic}>
                <h3 className="text-base">{heading}</h3>
                <p className="mb-1 text-muted">{note}</p>
                <ul>
                  {about(topic).map((line) => (
                    <Line key={line.id} line={line} />
                  ))}
                </ul>
              </div>
            ))}
          </div>
        )}
      </div>
    </details>
  );
}
