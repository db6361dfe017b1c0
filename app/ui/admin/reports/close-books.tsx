import { Link } from "@remix-run/react";
import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { formatDate } from "~/domain/basics/format";
import type { LooseEnd } from "~/domain/reports/month-end/loose-ends.server";
import type { Days } from "~/domain/statements/period.server";
import { reportPath } from "~/web/shared/report-paths";
import { Button, ButtonLink } from "../../kit/button";
import { CancelLink, Dialog } from "../../kit/dialog";
import { Form, FormActions } from "../../kit/form";
import { Notice } from "../../kit/notice";

interface LooseEndsProps {
  through: string;
  looseEnds: LooseEnd[];
}

export function LooseEnds({ through, looseEnds }: LooseEndsProps): ReactNode {
  if (looseEnds.length === 0) return null;
  return (
    <Notice tone="yellow" title={`Still open up to ${formatDate(through)}`}>
      <ul className="mt-2 grid gap-2">
        {looseEnds.map(({ what, effect, path }) => (
          <li key={what}>
            <Link to={path} className="font-semibold underline">
              {what}
            </Link>
            . {effect}
          </li>
        ))}
      </ul>
    </Notice>
  );
}

export function CloseBooksLink({ days }: { days: Days | null }): ReactNode {
  return (
    <ButtonLink to={reportPath(null, days, { close: "1" })} preventScrollReset>
      <Lock /> Close the Books
    </ButtonLink>
  );
}

export function CloseBooksDialog({
  days,
  ...open
}: LooseEndsProps & { days: Days | null }): ReactNode {
  const closeTo = reportPath(null, days);
  const day = formatDate(open.through);
  return (
    <Dialog title="Close the Books" closeTo={closeTo}>
      <Form intent="close" hidden={{ through: open.through }}>
        <p>
          The reports up to {day} will no longer change, and no work or payment can be dated on or
          before it. An owner can reopen the books in Settings.
        </p>
        <LooseEnds {...open} />
        <FormActions>
          <Button busyLabel="Closing...">Close Through {day}</Button>
          <CancelLink closeTo={closeTo} />
        </FormActions>
      </Form>
    </Dialog>
  );
}
