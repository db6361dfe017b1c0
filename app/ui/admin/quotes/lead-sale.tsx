import { Link } from "@remix-run/react";
import type { ReactNode } from "react";
import { type ClientLabel, clientPath } from "~/domain/accounts/client-label";
import type { LeadRow } from "~/domain/leads/inbox.server";
import { LEAD_STATUS_LABELS, leadPath } from "~/domain/leads/lead";
import type { ClientInquiry, LeadSale } from "~/domain/quotes/lead-history.server";
import { quotePath } from "~/domain/quotes/quote";
import { withQuery } from "~/web/shared/urls";
import { Button, ButtonLink } from "../../kit/button";
import { Card } from "../../kit/card";
import { Checkbox } from "../../kit/field";
import { Form } from "../../kit/form";
import { Time } from "../../kit/time";
import { SecondStep } from "../../quotes/quote-parts";
import { QuoteRecords } from "./quote-list";

function ClientLink({ client }: { client: ClientLabel }): ReactNode {
  return (
    <Link to={clientPath(client.id)} className="link">
      {client.name}
    </Link>
  );
}

function Outcome({ lead, match }: { lead: LeadRow; match: LeadSale["match"] }): ReactNode {
  if (!match) {
    return `This makes ${lead.company ?? lead.name} a client, with an account for ${lead.email}, and marks the lead as won.`;
  }
  return (
    <>
      {match.personName} of the client <ClientLink client={match.client} />{" "}
      {match.isFormer ? "used to have" : "has"} this address. This adds the lead to that client, and
      marks it as won.
    </>
  );
}

function ConvertForm({ lead, sale }: { lead: LeadRow; sale: LeadSale }): ReactNode {
  const { match, clearsPassword, canInvite } = sale;
  return (
    <Form intent="convert" className="grid justify-items-start gap-3">
      <p>
        <Outcome lead={lead} match={match} />
      </p>
      {clearsPassword && (
        <p>
          That account&apos;s address was never confirmed. So that only its owner reads the quotes,
          its password is cleared, and a link to choose one is mailed.
        </p>
      )}
      {match?.isFormer && (
        <Checkbox name="asNewClient" label="This is somebody else: make a new client" />
      )}
      {canInvite && (
        <Checkbox
          name="invite"
          label="Invite them to the portal"
          hint="Mails a link to choose a password, unless they have one."
          defaultChecked
        />
      )}
      <Button size="sm" busyLabel="Converting...">
        {match ? "Add to Client" : "Create the Client"}
      </Button>
    </Form>
  );
}

/** The way from a lead to a client: its quotes, and converting it. */
export function LeadSalePanel({ lead, sale }: { lead: LeadRow; sale: LeadSale }): ReactNode {
  const { client, quotes } = sale;
  const isSpam = lead.status === "spam";
  if (isSpam && !client && !quotes?.length) return null;
  return (
    <section
      aria-label="Sale"
      className="mb-6 grid grid-cols-1 gap-4 border-y py-5 text-sm wrap-anywhere"
    >
      {client && (
        <p>
          This lead belongs to the client <ClientLink client={client} />.
        </p>
      )}
      {quotes && quotes.length > 0 && <QuoteRecords quotes={quotes} />}
      {!isSpam && (quotes || !client) && (
        <div className="flex flex-wrap items-start gap-2">
          {quotes && (
            <ButtonLink
              to={withQuery(quotePath(), { lead: lead.id })}
              size="sm"
              variant="secondary"
            >
              Write a Quote
            </ButtonLink>
          )}
          {!client && (
            <SecondStep label="Convert to a Client" isOpen={lead.status === "won"}>
              <ConvertForm lead={lead} sale={sale} />
            </SecondStep>
          )}
        </div>
      )}
    </section>
  );
}

/** How a client came, on its page. Nothing for one that was never a lead. */
export function ClientInquiriesCard({ inquiries }: { inquiries: ClientInquiry[] }): ReactNode {
  if (inquiries.length === 0) return null;
  return (
    <Card title="Inquiries">
      <ul className="divide-y text-sm wrap-anywhere">
        {inquiries.map(({ id, name, interest, status, receivedAt, message, notes }) => (
          <li key={id} className="grid grid-cols-1 gap-2 py-3 first:pt-0 last:pb-0">
            <div>
              <Link to={leadPath(id)} className="link font-semibold">
                {interest || "Inquiry"}
              </Link>
              <p className="text-muted">
                {name} · <Time at={receivedAt} as="date" /> · {LEAD_STATUS_LABELS[status]}
              </p>
            </div>
            {message && (
              <blockquote className="rounded-control bg-paper p-3">
                <p className="line-clamp-6 whitespace-pre-wrap">{message}</p>
              </blockquote>
            )}
            {notes && <p className="line-clamp-6 whitespace-pre-wrap">Notes: {notes}</p>}
          </li>
        ))}
      </ul>
    </Card>
  );
}
