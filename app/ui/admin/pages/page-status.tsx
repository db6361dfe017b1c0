import type { ReactNode } from "react";
import type { PageRow } from "~/domain/pages/panel.server";
import { Badge } from "../../kit/badge";

export function PageStatus({ page }: { page: PageRow }): ReactNode {
  const { isHidden, isOwn, isPublished, hasDraft, absence } = page;
  const isSeen = isPublished && !isHidden && !absence;
  return (
    <span className="inline-flex flex-wrap gap-1.5">
      {isHidden && <Badge>Hidden</Badge>}
      {absence && <Badge>{absence}</Badge>}
      {isSeen &&
        (isOwn ? (
          <Badge tone="green">Published</Badge>
        ) : (
          <Badge tone="yellow">Starting text</Badge>
        ))}
      {hasDraft && <Badge tone="blue">{isPublished ? "Unpublished changes" : "Draft"}</Badge>}
    </span>
  );
}
