import { Link } from "@remix-run/react";
import { ArrowDown, ArrowUp } from "lucide-react";
import type { ReactNode } from "react";
import {
  ADDED_KINDS,
  type AddedKind,
  COLLECTIONS,
  editorPath,
  isAddedKind,
} from "~/domain/pages/kinds";
import type { PageList, PageRow } from "~/domain/pages/panel.server";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { TextField } from "../../kit/field";
import { ActionButton, Form } from "../../kit/form";
import { Notice } from "../../kit/notice";
import { Page } from "../../kit/page";
import { PageStatus } from "./page-status";

const DESCRIPTIONS: Record<AddedKind, string> = {
  service: "The menus, the home page, the contact form and support tickets list these.",
  group:
    "Each is a column of the menus and a category of the contact form. Hiding one hides its pages.",
  study: "The projects page shows them all, and the home page the first three.",
  text: "Such as questions and answers, or an imprint. Each can have a link in the header or footer.",
};

function MoveButton({ page, direction }: { page: PageRow; direction: "up" | "down" }): ReactNode {
  return (
    <ActionButton
      intent="move"
      hidden={{ id: page.id, direction }}
      disabled={!page.canMove[direction]}
      className="px-2.5!"
    >
      {direction === "up" ? <ArrowUp /> : <ArrowDown />}
      <span className="sr-only">
        Move {page.title} {direction}
      </span>
    </ActionButton>
  );
}

function Row({ page }: { page: PageRow }): ReactNode {
  const { id, title, address, group, claims, isHidden } = page;
  return (
    <li
      id={`row-${id}`}
      className="flex flex-wrap items-center gap-x-4 gap-y-2 py-3 first:pt-0 last:pb-0"
    >
      <div className="min-w-0 flex-1 basis-56 wrap-anywhere">
        <Link to={editorPath(id)} className="link mr-2">
          {title}
        </Link>{" "}
        <PageStatus page={page} />
        <p className="text-sm text-muted">{[group, address].filter(Boolean).join(" · ")}</p>
        {claims.length > 0 && (
          <p className="text-sm text-warning">From the starting text: {claims.join(", ")}</p>
        )}
      </div>
      <div className="flex gap-1.5">
        {isAddedKind(page.kind) && (
          <>
            <MoveButton page={page} direction="up" />
            <MoveButton page={page} direction="down" />
          </>
        )}
        {page.canHide && (page.isPublished || isHidden) && (
          <ActionButton intent={isHidden ? "show" : "hide"} hidden={{ id }}>
            {isHidden ? "Show" : "Hide"}
            <span className="sr-only"> {title}</span>
          </ActionButton>
        )}
      </div>
    </li>
  );
}

function Rows({ rows }: { rows: PageRow[] }): ReactNode {
  if (rows.length === 0) return <p className="text-sm text-muted">There are none.</p>;
  return (
    <ul className="divide-y">
      {rows.map((page) => (
        <Row key={page.id} page={page} />
      ))}
    </ul>
  );
}

function Collection({ kind, rows }: { kind: AddedKind; rows: PageRow[] }): ReactNode {
  const { title, noun } = COLLECTIONS[kind];
  return (
    <Card title={title} description={DESCRIPTIONS[kind]}>
      <Rows rows={rows} />
      <Form
        intent="add"
        name={`add-${kind}`}
        hidden={{ kind }}
        className="mt-5 grid grid-cols-1 items-end gap-3 border-t pt-5 sm:grid-cols-[1fr_auto]"
      >
        <TextField name="name" label={`New ${noun.toLowerCase()}`} placeholder="Its name" />
        <Button variant="secondary" busyLabel="Adding...">
          Add {noun}
        </Button>
      </Form>
    </Card>
  );
}

export function PageLists({ rows, clearableCount, returnableCount }: PageList): ReactNode {
  return (
    <Page
      title="Pages"
      description="The words and pictures of the public site. Edits are drafts until you publish them. Hiding, moving and deleting take effect at once."
    >
      {clearableCount > 0 && (
        <Notice
          tone="yellow"
          title="The starting service pages and case studies describe another agency"
          action={
            <ActionButton intent="clear" busyLabel="Clearing...">
              Clear Starting Pages
            </ActionButton>
          }
        >
          Clear away all that you have not edited, with their groups. You can bring them back.
        </Notice>
      )}
      <Card
        title="Main pages"
        description="Begin with the company facts, which the other texts quote."
      >
        <Rows rows={rows.filter(({ kind }) => !isAddedKind(kind))} />
      </Card>
      {ADDED_KINDS.map((kind) => (
        <Collection key={kind} kind={kind} rows={rows.filter((row) => row.kind === kind)} />
      ))}
      {returnableCount > 0 && (
        <Notice
          tone="grey"
          action={<ActionButton intent="bring-back">Bring Back Starting Pages</ActionButton>}
        >
          The starting pages that were deleted can come back, hidden, to copy from or to rewrite.
        </Notice>
      )}
    </Page>
  );
}
