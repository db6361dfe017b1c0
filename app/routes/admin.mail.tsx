import { json } from "@remix-run/node";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactNode } from "react";
import { z } from "zod";
import { lineField } from "~/domain/basics/fields";
import { formatCount } from "~/domain/basics/format";
import { MAIL_KEPT_DAYS } from "~/domain/mail/content";
import { readOutbox } from "~/domain/mail/list.server";
import { discardMail, retryAllMail, retryMail } from "~/domain/mail/retry.server";
import { MailTable } from "~/ui/admin/mail-table";
import { TestMailButton } from "~/ui/admin/test-mail-button";
import { Filters, Tabs } from "~/ui/kit/filters";
import { ActionButton } from "~/ui/kit/form";
import { Notice } from "~/ui/kit/notice";
import { Page } from "~/ui/kit/page";
import { testMailForm } from "~/web/pages/setup.server";
import { form, handleForms } from "~/web/request/forms.server";
import { guard } from "~/web/request/gate.server";
import { redirectWithSuccess } from "~/web/request/toast.server";
import { privateMeta } from "~/web/shared/meta";
import { choiceParam, pageParam, pathOf, searchParam, withQuery } from "~/web/shared/urls";

const oneMail = z.object({ mailId: lineField("Mail") });

export const meta = privateMeta("Mail");

export const loader = guard("staff:site.manage", async ({ actor, url }) => {
  const status = choiceParam(url, "status", ["queued", "failed", "sent"]);
  const outbox = await readOutbox(actor, {
    status,
    search: searchParam(url),
    page: pageParam(url),
  });
  return json({ ...outbox, status });
});

export const action = guard("staff:site.manage", (visit) =>
  handleForms(visit, {
    retry: form(oneMail, async ({ mailId }, { actor }) => {
      await retryMail(actor, mailId);
      return redirectWithSuccess(pathOf(visit.url), "The email is being sent again.");
    }),
    discard: form(oneMail, async ({ mailId }, { actor }) => {
      await discardMail(actor, mailId);
      return redirectWithSuccess(pathOf(visit.url), "The email will not be sent.");
    }),
    testMail: testMailForm(visit.user, pathOf(visit.url)),
    retryFailed: form(z.unknown(), async (_values, { actor }) => {
      const mails = formatCount(await retryAllMail(actor, "failed"), "email");
      return redirectWithSuccess(pathOf(visit.url), `Sending ${mails} again.`);
    }),
    retryWaiting: form(z.unknown(), async (_values, { actor }) => {
      const mails = formatCount(await retryAllMail(actor, "queued"), "email");
      return redirectWithSuccess(pathOf(visit.url), `Trying to send ${mails} now.`);
    }),
  }),
);

export default function MailPage(): ReactNode {
  const { mails, status, waitingCount, failedCount, hasSmtp, pauseReason } =
    useLoaderData<typeof loader>();
  const views = [
    { label: "All", shows: undefined },
    { label: `Waiting (${waitingCount})`, shows: "queued" },
    { label: `Failed (${failedCount})`, shows: "failed" },
    { label: "Sent", shows: "sent" },
  ];
  return (
    <Page
      title="Mail"
      description={`What the site has sent in the last ${MAIL_KEPT_DAYS} days, and what it is still trying to send.`}
      actions={
        <>
          {failedCount > 0 && <ActionButton intent="retryFailed">Retry All Failed</ActionButton>}
          {hasSmtp && <TestMailButton />}
        </>
      }
    >
      {!hasSmtp && (
        <Notice tone="yellow" title="Mail is not set up">
          It waits here until SMTP_URL is set on the server, and is sent then.
        </Notice>
      )}
      {pauseReason && (
        <Notice
          tone="red"
          title="Sending is paused"
          action={<ActionButton intent="retryWaiting">Try Now</ActionButton>}
        >
          <p className="wrap-anywhere">{pauseReason}</p>
          <p>The site keeps trying, and sends what is waiting once the mail server takes it.</p>
        </Notice>
      )}
      <Tabs
        label="Mail status"
        tabs={views.map(({ label, shows }) => ({
          label,
          to: withQuery("/admin/mail", { status: shows }),
          isCurrent: shows === status,
        }))}
      />
      <Filters search="Search mail" keep={["status"]} />
      <MailTable mails={mails} />
      <Outlet />
    </Page>
  );
}
