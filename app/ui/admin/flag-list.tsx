import { useLocation } from "@remix-run/react";
import type { ReactNode } from "react";
import { ButtonLink } from "../kit/button";
import { ActionButton } from "../kit/form";
import { Notice } from "../kit/notice";

interface FlagListProps {
  flags: { id: string; message: string; path: string }[];
}

export function FlagList({ flags }: FlagListProps): ReactNode {
  const { pathname } = useLocation();
  if (flags.length === 0) return null;
  return (
    <ul aria-label="Needs attention" className="grid grid-cols-1 gap-2">
      {flags.map(({ id, message, path }) => (
        <li key={id}>
          <Notice
            tone="orange"
            title={message}
            action={
              <div className="flex flex-wrap gap-2">
                {!pathname.startsWith(path) && (
                  <ButtonLink to={path} size="sm">
                    Review
                  </ButtonLink>
                )}
                <ActionButton hidden={{ flagId: id }}>Mark as Dealt With</ActionButton>
              </div>
            }
          />
        </li>
      ))}
    </ul>
  );
}
