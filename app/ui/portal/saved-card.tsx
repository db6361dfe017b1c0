import type { ReactNode } from "react";
import { formatMoney } from "~/domain/basics/format";
import type { CardPanel, ShownCard } from "~/domain/cards/panel.server";
import { CARD_FORM_PATH } from "~/domain/orders/paths";
import { Button, buttonClass } from "../kit/button";
import { Card, Facts } from "../kit/card";
import { Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { Time } from "../kit/time";

function CardFacts({ card }: { card: ShownCard }): ReactNode {
  const { by, at, text } = card.consent;
  return (
    <>
      {card.hasExpired && (
        <Notice tone="yellow" title="This card has expired">
          We will still try it, since banks often renew a saved card, but it is safer to replace it.
        </Notice>
      )}
      <Facts
        facts={[
          ["Card", card.name],
          ["Expires", card.expires],
          ["Saved by", by],
          ["Saved on", <Time key="at" at={at} />],
        ]}
      />
      <details className="text-sm">
        <summary className="cursor-pointer py-1 font-semibold">What was agreed</summary>
        <p className="mt-1 max-w-prose text-muted">{text}</p>
      </details>
    </>
  );
}

function SaveForm({
  saving: { consent, unpaidCents },
  replaces,
}: {
  saving: NonNullable<CardPanel["saving"]>;
  replaces: boolean;
}): ReactNode {
  return (
    <Form intent="save" action={CARD_FORM_PATH} showsErrors={false}>
      <p className="max-w-prose text-sm text-muted">
        You enter the card on Stripe&apos;s page, and agree to this: {consent}
      </p>
      {unpaidCents > 0 && (
        <Notice tone="yellow">
          {formatMoney(unpaidCents)} of retainer invoices is unpaid, and will be charged to the new
          card as soon as it is saved.
        </Notice>
      )}
      <FormActions>
        <Button>{replaces ? "Continue to Stripe" : "Save a Card"}</Button>
      </FormActions>
    </Form>
  );
}

function RemoveForm({ card }: { card: ShownCard }): ReactNode {
  return (
    <Form intent="remove" action={CARD_FORM_PATH} hidden={{ cardId: card.id }} showsErrors={false}>
      <p className="max-w-prose text-sm text-muted">
        Your retainers go on, and you pay each invoice yourself. A charge that is already under way
        may still go through.
      </p>
      <FormActions>
        <Button variant="danger" busyLabel="Removing...">
          Remove This Card
        </Button>
      </FormActions>
    </Form>
  );
}

function Step({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <details className="open:basis-full">
      <summary
        className={buttonClass({ variant: "secondary", size: "sm", className: "cursor-pointer" })}
      >
        {label}
      </summary>
      <div className="mt-3">{children}</div>
    </details>
  );
}

/** The client's saved card, with what a manager can do about it. */
export function SavedCardPanel({ panel }: { panel: CardPanel }): ReactNode {
  const { card, saving, canRemove } = panel;
  if (!card) {
    return (
      <Card
        title="Pay by Card"
        description="Save a card, and each retainer invoice is paid by itself."
      >
        {saving && <SaveForm saving={saving} replaces={false} />}
      </Card>
    );
  }
  return (
    <Card title="Saved Card" description={!canRemove && "A manager can replace or remove it."}>
      <div className="grid grid-cols-1 gap-4">
        <CardFacts card={card} />
        {canRemove && (
          <div className="flex flex-wrap items-start gap-3">
            {saving && (
              <Step label="Replace Card">
                <SaveForm saving={saving} replaces />
              </Step>
            )}
            <Step label="Remove Card">
              <RemoveForm card={card} />
            </Step>
          </div>
        )}
      </div>
    </Card>
  );
}
