import { MessageSquareText } from "lucide-react";
import type { ReactNode } from "react";
import { FIRST_NAME_MARK, SAVED_REPLIES_PATH } from "~/domain/tickets/saved-reply";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { CancelLink, Dialog, DialogLink } from "../kit/dialog";
import { EditForm } from "../kit/edit-form";
import { EmptyState } from "../kit/empty-state";
import { TextArea, TextField } from "../kit/field";
import { ActionButton, Form, FormActions } from "../kit/form";
import { Page } from "../kit/page";
import { type Column, Table, TwoLines } from "../kit/table";
import type { SavedReplies } from "./saved-reply-picker";

type SavedReply = SavedReplies[number];

const COLUMNS: Column<SavedReply>[] = [
  {
    header: "Reply",
    cell: ({ title, text }) => (
      <TwoLines main={title} note={<span className="line-clamp-2">{text}</span>} />
    ),
  },
  {
    header: "Actions",
    kind: "actions",
    cell: ({ id }) => <DialogLink to={`${SAVED_REPLIES_PATH}/${id}`}>Edit</DialogLink>,
  },
];

function ReplyFields(): ReactNode {
  return (
    <>
      <TextField name="title" label="Title" hint="Only staff see it." />
      <TextArea
        name="text"
        label="Text"
        rows={7}
        hint={`${FIRST_NAME_MARK} becomes the client's first name.`}
      />
    </>
  );
}

function EditDialog({ reply: { title, text } }: { reply: SavedReply }): ReactNode {
  return (
    <Dialog title="Edit Saved Reply" closeTo={SAVED_REPLIES_PATH}>
      <EditForm intent="change" saved={{ title, text }}>
        <ReplyFields />
        <FormActions>
          <Button busyLabel="Saving...">Save Changes</Button>
          <CancelLink closeTo={SAVED_REPLIES_PATH} />
        </FormActions>
      </EditForm>
      <div className="mt-5 flex flex-wrap items-center justify-between gap-3 border-t pt-4">
        <p className="text-sm text-muted">Deleting it cannot be undone.</p>
        <ActionButton intent="delete" variant="dangerGhost">
          Delete
        </ActionButton>
      </div>
    </Dialog>
  );
}

interface SavedRepliesPageProps {
  replies: SavedReplies;
  edited: SavedReply | null;
}

export function SavedRepliesPage({ replies, edited }: SavedRepliesPageProps): ReactNode {
  return (
    <Page
      title="Saved Replies"
      description="Answers that any of your staff can put into a reply, and change before sending."
      back={{ to: "/admin/support-tickets", label: "Support Tickets" }}
    >
      <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[minmax(0,1fr)_24rem]">
        <Table
          caption="Saved replies"
          columns={COLUMNS}
          rows={replies}
          empty={
            <EmptyState icon={MessageSquareText} title="No saved replies yet">
              Add one, and each ticket offers it beside the reply box.
            </EmptyState>
          }
        />
        <Card title="New Saved Reply">
          <Form intent="add" resetOnSuccess>
            <ReplyFields />
            <FormActions>
              <Button busyLabel="Saving...">Save Reply</Button>
            </FormActions>
          </Form>
        </Card>
      </div>
      {edited && <EditDialog reply={edited} />}
    </Page>
  );
}
