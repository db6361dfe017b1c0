import type { SerializeFrom } from "@remix-run/node";
import type { ReactNode } from "react";
import type { IncomingDetails } from "~/domain/mail-in/lists.server";
import { useStaffCan } from "../../hooks/use-can";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { TextField } from "../../kit/field";
import { ActionButton, Form, FormActions } from "../../kit/form";

type Props = { mail: SerializeFrom<IncomingDetails> };

function TicketChoice({ mail }: Props): ReactNode {
  const isStaff = mail.senderIs === "staff";
  const effect = isStaff
    ? "A reply goes to the client under your name."
    : "The client sees a reply, with all that it quotes.";
  return (
    <Card title="Add to Its Ticket" description={`${effect} Only staff see a note.`}>
      <div className="flex flex-wrap gap-2">
        {mail.senderAddress && (
          <ActionButton intent="reply" variant={isStaff ? "secondary" : "primary"}>
            {isStaff ? "Send to Client" : "Add as Reply"}
          </ActionButton>
        )}
        <ActionButton intent="note">Add as Note</ActionButton>
      </div>
    </Card>
  );
}

function NewTicketChoice({ mail }: Props): ReactNode {
  const addsAccounts = useStaffCan()("users.manage");
  const isUnknown = mail.senderIs === "unknown" && mail.senderAddress !== null;
  const hint = addsAccounts
    ? "The sender has no account. Keep their address to make them a client, or enter a client's."
    : "The sender has no account, and only an owner can add one.";
  const suggestsSender = mail.senderIs === "client" || (isUnknown && addsAccounts);
  return (
    <Card title="Open a Ticket" description="That person is told, and can read the whole email.">
      <Form intent="ticket">
        <TextField
          name="email"
          type="email"
          label="Client's email address"
          hint={isUnknown && hint}
          defaultValue={(suggestsSender && mail.senderAddress) || ""}
        />
        <FormActions>
          <Button size="sm" variant={mail.ticketId ? "secondary" : "primary"}>
            Open Ticket
          </Button>
        </FormActions>
      </Form>
    </Card>
  );
}

/** What staff can make of a mail that has not been filed. */
export function Choices({ mail }: Props): ReactNode {
  return (
    <div className="grid grid-cols-1 gap-6">
      {mail.ticketId && <TicketChoice mail={mail} />}
      <NewTicketChoice mail={mail} />
      {mail.senderAddress && mail.senderIs !== "staff" && (
        <Card title="Make a Lead" description="It joins your leads. The sender is not told.">
          <ActionButton intent="lead">Make Lead</ActionButton>
        </Card>
      )}
    </div>
  );
}
