import type { ReactNode } from "react";
import { formatCount, formatHours } from "~/domain/basics/format";
import type { Preview } from "~/domain/transfer/import/preview.server";
import { useRoot } from "../hooks/use-root";
import { Button, ButtonLink } from "../kit/button";
import { Card } from "../kit/card";
import { Checkbox } from "../kit/field";
import { ActionButton, Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { StatGrid, StatTile } from "../kit/stat-tile";
import { ColumnsCard } from "./columns-card";
import { UploadForm } from "./import-card";
import { PreviewTable } from "./preview-table";

export function Remarks({ remarks }: Pick<Preview, "remarks">): ReactNode {
  if (remarks.length === 0) return null;
  return (
    <Notice>
      {remarks.map((remark) => (
        <p key={remark}>{remark}</p>
      ))}
    </Notice>
  );
}

function Faults({ preview }: { preview: Preview }): ReactNode {
  return (
    <>
      <Notice tone="red" title={`Problems in ${formatCount(preview.faultyCount, "row")}`}>
        A file is imported whole or not at all. Correct these rows and upload it again, or change
        how its columns are read.
      </Notice>
      <Remarks remarks={preview.remarks} />
      <ColumnsCard layout={preview.layout} />
      <PreviewTable preview={preview} />
      <Card title="Upload the Corrected File">
        <UploadForm />
      </Card>
    </>
  );
}

function Confirmation({ newClients, newBalances }: Preview): ReactNode {
  const { canSendMail } = useRoot();
  if (newClients + newBalances === 0) {
    return (
      <Notice tone="green" title="Nothing new to import">
        Every client has an account, and no row would open a balance.
      </Notice>
    );
  }
  return (
    <Card>
      <Form intent="import">
        {newClients > 0 && (
          <Checkbox
            name="sendInvitations"
            label="Email new clients a link to set their password"
            hint={
              canSendMail
                ? "Otherwise they can use “Forgot your password?” once you tell them about the portal."
                : "Email is not set up, so the links wait until it is. Meanwhile, issue a set-password link on a client's page."
            }
          />
        )}
        <FormActions>
          <Button busyLabel="Importing...">Import</Button>
          <ButtonLink to="/admin/data" variant="secondary">
            Cancel
          </ButtonLink>
        </FormActions>
      </Form>
    </Card>
  );
}

function Grouping({ groupsByCompany }: Preview): ReactNode {
  if (groupsByCompany === null) return null;
  return (
    <Card title="Companies">
      <p className="mb-4 max-w-prose text-sm text-muted">
        {groupsByCompany
          ? "New people with the same Company become one client, and share its hours. The first one listed is its manager and the others are members, unless a Client role column says otherwise. Nobody who has an account is moved."
          : "The Company column is kept as a detail of each person, and joins nobody to anyone else."}
      </p>
      <ActionButton intent="companies" hidden={{ groupsByCompany: String(!groupsByCompany) }}>
        {groupsByCompany ? "Keep People Separate" : "Group People by Company"}
      </ActionButton>
    </Card>
  );
}

function Question({ layout }: Preview): ReactNode {
  return (
    <>
      <Notice tone="orange" title="Match the columns">
        {layout.question}.
      </Notice>
      <ColumnsCard layout={layout} />
    </>
  );
}

export function ImportPreview({ preview }: { preview: Preview }): ReactNode {
  if (preview.layout.question) return <Question {...preview} />;
  if (preview.faultyCount > 0) return <Faults preview={preview} />;
  const { rowCount, newClients, newCompanies, newBalances, minutes, notedCount } = preview;
  return (
    <>
      <StatGrid>
        <StatTile label="Rows" value={rowCount.toLocaleString("en-US")} />
        <StatTile
          label={newCompanies === null ? "New Clients" : "New People"}
          value={newClients.toLocaleString("en-US")}
          note={newCompanies !== null && `New companies: ${newCompanies.toLocaleString("en-US")}`}
        />
        <StatTile label="Opening Balances" value={newBalances.toLocaleString("en-US")} />
        <StatTile label="Hours to Add" value={formatHours(minutes)} />
      </StatGrid>
      {notedCount > 0 && (
        <Notice tone="orange" title={`Check ${formatCount(notedCount, "row")} before you import`}>
          Rows with a note are listed first.
        </Notice>
      )}
      <Remarks remarks={preview.remarks} />
      <ColumnsCard layout={preview.layout} />
      <Grouping {...preview} />
      <Confirmation {...preview} />
      <PreviewTable preview={preview} />
    </>
  );
}
