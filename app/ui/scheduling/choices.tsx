import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { buttonClass } from "../kit/button";

interface ChoicesProps {
  label: string;
  choices: { label: string; to: string; isChosen: boolean }[];
}

/** A row of links, of which one is chosen. */
export function Choices({ label, choices }: ChoicesProps): ReactNode {
  return (
    <nav aria-label={label}>
      <p className="mb-2 text-sm font-semibold">{label}</p>
      <div className="flex flex-wrap gap-2">
        {choices.map((choice) => (
          <Link
            key={choice.to}
            to={choice.to}
            preventScrollReset
            aria-current={choice.isChosen || undefined}
            className={buttonClass({ variant: choice.isChosen ? "primary" : "secondary" })}
          >
            {choice.label}
          </Link>
        ))}
      </div>
    </nav>
  );
}
