import type { ReactNode } from "react";
import type { PageEditor } from "~/domain/pages/panel.server";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { Form } from "../../kit/form";
import { Time } from "../../kit/time";

export function HistoryCard({ page }: { page: PageEditor }): ReactNode {
  const { revision, versions, hasDraft, isPublished, isOwn, hasStartingText } = page;
  const canDiscard = hasDraft && isPublished;
  const canReset = hasStartingText && isOwn;
  if (versions.length === 0 && !canDiscard && !canReset) return null;

  function restore(source: string | number, label: ReactNode): ReactNode {
    return (
      // A new document, so that the form above lets go of what was typed into it.
      <Form
        intent="restore"
        hidden={{ revision, source }}
        reloadDocument
        showsErrors={false}
        className="contents"
      >
        <Button variant="secondary" size="sm">
          {label}
        </Button>
      </Form>
    );
  }

  return (
    <Card
      title="Earlier versions"
      description="Going back changes only the draft. The saved draft is kept here, but anything unsaved above is lost."
      actions={
        <>
          {canDiscard && restore("published", "Discard Draft")}
          {canReset && restore("starting", "Reset to Starting Text")}
        </>
      }
    >
      <ul className="divide-y text-sm">
        {versions.map(({ id, createdAt, author, wasPublished }) => (
          <li key={id} className="flex items-center justify-between gap-4 py-2.5">
            <p className="min-w-0 wrap-anywhere">
              <Time at={createdAt} />
              <span className="block text-muted">
                {wasPublished ? "Published" : "A replaced draft"} by {author}
              </span>
            </p>
            {restore(id, "Restore")}
          </li>
        ))}
      </ul>
    </Card>
  );
}
