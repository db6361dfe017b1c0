import type { Account } from "./account";
import { TEST_CARDS } from "./cards";
import { money } from "./currencies";
import { escapeHtml, layout } from "./layout";
import type { StandInSession } from "./objects";
import { isAwaitingBank } from "./payments";

const DECLINED = `<p role="alert">Your card was declined. Nothing was charged, and you can try again.</p>`;

const PAY_BUTTONS = `<button class="primary wide" name="action" value="pay">Pay</button>
<button name="action" value="decline">Decline</button>
<button name="action" value="pay-later">Pay later</button>`;

const ABOUT_PAYING_LATER = `<p>
Paying later acts like a bank debit. It stays pending until you settle it under
<a href="/">delayed payments</a>.
</p>`;

/** What can be done on a page that saves the card. */
function cardButtons(verb: string): string {
  const buttons = Object.entries(TEST_CARDS).map(
    ([behaviour, { label }], index) =>
      `<button class="${index === 0 ? "primary " : ""}wide" name="action" value="${behaviour}">${verb} ${label.toLowerCase()}</button>`,
  );
  return buttons.join("\n");
}

export function payPage(account: Account, session: StandInSession, declined: boolean): string {
  const rows = (account.baskets.get(session.id)?.items ?? []).map(({ name, quantity, amount }) => {
    const label = quantity === 1 ? name : `${name} × ${quantity}`;
    return `<div><dt>${escapeHtml(label)}</dt><dd>${money(amount, session.currency)}</dd></div>`;
  });
  const cancel = session.cancel_url && `<a href="${escapeHtml(session.cancel_url)}">Cancel</a>`;
  const basket =
    session.amount_total === null
      ? ""
      : `<dl>
${rows.join("")}
<div class="total"><dt>Total</dt><dd>${money(session.amount_total, session.currency)}</dd></div>
</dl>`;
  const notice = session.custom_text.submit?.message;
  const savesCard = account.baskets.get(session.id)?.savesCard;
  const buttons = savesCard
    ? cardButtons(session.mode === "setup" ? "Save" : "Pay with")
    : PAY_BUTTONS;
  return layout(
    "Test checkout",
    `${declined ? DECLINED : ""}
${basket}
${notice ? `<p>${escapeHtml(notice)}</p>` : ""}
<form method="post" action="/pay/${session.id}">
${buttons}
</form>
${savesCard ? "" : ABOUT_PAYING_LATER}
${cancel ?? ""}`,
  );
}

export function delayedPaymentsPage(account: Account): string {
  const entries = [...account.sessions.values()]
    .filter((session) => isAwaitingBank(account, session))
    .map((session) => delayedPayment(account, session));
  const content =
    entries.length === 0
      ? "<p>No payments are waiting for the bank.</p>"
      : `<p>Choose what the bank does with each payment.</p><ul>${entries.join("")}</ul>`;
  return layout("Delayed payments", content);
}

export function messagePage(title: string, message: string): string {
  return layout(title, `<p>${escapeHtml(message)}</p>`);
}

function delayedPayment(account: Account, session: StandInSession): string {
  const names = (account.baskets.get(session.id)?.items ?? []).map((item) => item.name);
  return `<li>
    <p id="${session.id}">
      <strong>${escapeHtml(names.join(", "))}</strong><br>
      ${money(session.amount_total ?? 0, session.currency)} from ${escapeHtml(session.customer_details?.email ?? "")}
    </p>
    <form method="post" action="/delayed/${session.id}">
      <button class="primary" name="action" value="succeeded" aria-describedby="${session.id}">Settle</button>
      <button name="action" value="failed" aria-describedby="${session.id}">Fail</button>
    </form>
  </li>`;
}
