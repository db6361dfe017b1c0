import { CalendarPlus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useHydrated } from "../hooks/use-hydrated";
import { useRoot } from "../hooks/use-root";
import { Button, buttonClass } from "../kit/button";
import { Card } from "../kit/card";
import { Notice } from "../kit/notice";
import { useToaster } from "../kit/toast";
import { openCalendly } from "./calendly-popup";

/** Calendly's popup with script, and a plain link to the same page without. */
export function CalendlyCard({ link }: { link: string }): ReactNode {
  const { phone } = useRoot().site;
  const toaster = useToaster();
  const isHydrated = useHydrated();
  const [isOpening, setOpening] = useState(false);
  const [problems, setProblems] = useState<string[]>([]);

  useEffect(() => () => window.Calendly?.closePopupWidget?.(), []);

  async function open(): Promise<void> {
    setOpening(true);
    const result = await openCalendly(link);
    setOpening(false);
    setProblems(result.problems);
    if (result.isOpen) return toaster.show({ title: "Scheduler Opened" });
    toaster.show({
      title: "Need Help Scheduling?",
      description: `Please call us at ${phone} to schedule your session directly.`,
      tone: "error",
    });
  }

  return (
    <Card
      title="Choose a Time"
      description="We take bookings through Calendly. Your time appears here once you have picked it."
    >
      <div className="grid gap-4">
        {problems.length > 0 && <Notice tone="yellow">{problems.join(" ")}</Notice>}
        <div className="flex flex-wrap items-center gap-x-5 gap-y-3">
          {isHydrated && (
            <Button type="button" onClick={open} disabled={isOpening}>
              <CalendarPlus />
              {isOpening ? "Opening..." : "Open Scheduler"}
            </Button>
          )}
          <a
            href={link}
            target="_blank"
            rel="noreferrer"
            className={isHydrated ? "link text-sm" : buttonClass()}
          >
            Open Calendly in a new tab
          </a>
        </div>
      </div>
    </Card>
  );
}
