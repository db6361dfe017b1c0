import { type ReactNode, useState } from "react";
import { COLLECTIONS, isAddedKind, PAGES_PATH } from "~/domain/pages/kinds";
import type { PageEditor } from "~/domain/pages/panel.server";
import { Button } from "../../kit/button";
import { Card, CARD_CLASS, Facts } from "../../kit/card";
import { ActionButton, Form, HiddenFields } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { HistoryCard } from "./history-card";
import { PageStatus } from "./page-status";
import { SchemaFields, useValues } from "./schema-fields";

interface Props {
  page: PageEditor;
}

/** First in the form, so that Enter saves and does not press a list's button, but drawn last. */
function Steps(): ReactNode {
  const { revision, replaces } = useValues();
  return (
    <div
      className={`${CARD_CLASS} sticky bottom-3 z-10 order-last flex flex-wrap gap-2 p-3 shadow-float`}
    >
      <HiddenFields values={{ revision: String(revision), replaces: String(replaces ?? "") }} />
      <Button name="step" value="save" variant="secondary" size="sm">
        Save Draft
      </Button>
      <Button name="step" value="preview" variant="secondary" size="sm">
        Preview
      </Button>
      <Button name="step" value="publish" size="sm">
        Publish
      </Button>
    </div>
  );
}

/** Follows changes made elsewhere until somebody types into it. */
function ContentForm({ page: latest }: Props): ReactNode {
  const [editedFrom, setEditedFrom] = useState<PageEditor>();
  const [saveCount, setSaveCount] = useState(0);
  const page = editedFrom ?? latest;

  function startAfresh(): void {
    setEditedFrom(undefined);
    setSaveCount(saveCount + 1);
  }

  return (
    <Form
      key={`${saveCount} ${page.revision}`}
      intent="edit"
      // Unsent text is put back only into the revision over which it was typed.
      hidden={{ openedAt: page.revision }}
      defaults={{ ...page.values, revision: String(page.revision) }}
      acceptsFiles
      failureText="Failed to save the page"
      onInput={() => setEditedFrom(page)}
      onSuccess={startAfresh}
      className="flex flex-col gap-5"
    >
      <Steps />
      <SchemaFields page={page} />
    </Form>
  );
}

function FactsHelp({ facts }: Pick<PageEditor, "facts">): ReactNode {
  return (
    <details className="text-sm">
      <summary className="link">Words in braces, and leaving things out</summary>
      <Card className="mt-3">
        <p className="mb-4">
          Any text can quote these, from the company facts and the settings. A sentence that quotes
          an empty one is left out. So is a button, figure or section that you empty.
        </p>
        <Facts facts={facts.map(([name, value]) => [`{${name}}`, value || "(empty)"])} />
      </Card>
    </details>
  );
}

function Deletion({ page }: Props): ReactNode {
  if (!isAddedKind(page.kind)) return null;
  return (
    <details className="text-sm">
      <summary className="font-semibold text-danger">
        Delete this {COLLECTIONS[page.kind].noun.toLowerCase()}
      </summary>
      <div className="mt-3">
        <Notice
          tone="red"
          action={
            <ActionButton intent="delete" hidden={{ revision: page.revision }} variant="danger">
              Delete for Good
            </ActionButton>
          }
        >
          It leaves the site at once, with its draft and versions, and this cannot be undone.{" "}
          {page.kind === "group" &&
            `Its pages stay${page.isHidden ? " hidden" : ""}, without a group. `}
          Tickets and leads that name it keep its name.
        </Notice>
      </div>
    </details>
  );
}

export function Editor({ page }: Props): ReactNode {
  return (
    <Page
      title={page.title}
      back={{ to: PAGES_PATH, label: "Pages" }}
      description={
        <>
          <span className="mr-2 wrap-anywhere empty:hidden">{page.address}</span>{" "}
          <PageStatus page={page} />
        </>
      }
    >
      {page.isHidden && (
        <Notice tone="grey" action={<ActionButton intent="show">Show</ActionButton>}>
          This page is hidden from visitors.
        </Notice>
      )}
      {page.claims.length > 0 && (
        <Notice tone="yellow" title="Visitors read these words of the starting text here">
          {page.claims.join(", ")}. Keep only what is true of you.
        </Notice>
      )}
      <FactsHelp facts={page.facts} />
      <ContentForm page={page} />
      <HistoryCard page={page} />
      <Deletion page={page} />
    </Page>
  );
}
