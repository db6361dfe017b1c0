import type { ReactNode } from "react";
import type { Point } from "~/domain/pages/schemas";
import { Dial } from "./dial";

/** Things in order, joined by a line. Each one's dial is fuller than the last. */
export function Timeline({ entries }: { entries: (Point & { when: string })[] }): ReactNode {
  return (
    <ol>
      {entries.map(({ when, title, text }, index) => (
        <li key={index} className="group flex gap-5 sm:gap-8">
          <div className="flex flex-col items-center">
            <Dial fraction={(index + 1) / entries.length} className="size-12 shrink-0 sm:size-14" />
            <span className="my-2 w-px flex-1 bg-edge/60 group-last:hidden" />
          </div>
          <div className="min-w-0 pb-10 group-last:pb-0">
            <p className="text-sm font-semibold text-brand">{when}</p>
            <h3 className="mt-1 text-2xl">{title}</h3>
            <p className="mt-1.5 max-w-xl text-muted">{text}</p>
          </div>
        </li>
      ))}
    </ol>
  );
}
