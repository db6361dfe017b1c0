import { Link } from "@remix-run/react";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import type { ClientChoices } from "~/domain/clients/choices.server";
import { invoiceEditorPath } from "~/domain/orders/paths";
import { withQuery } from "~/web/shared/urls";
import { Card } from "../../kit/card";
import { Page } from "../../kit/page";
import { SearchOutcome } from "../clients/client-picker";
import { ClientSearch } from "../clients/client-search";

/** Comes first, since an invoice's tax, rates and due date depend on its client. */
export function ChooseClient({
  choices,
  from,
  title = "New Invoice",
  editorPath = invoiceEditorPath(),
  back = { to: "/admin/payments", label: "Payments" },
  children,
}: {
  choices: ClientChoices;
  from: string | null;
  title?: string;
  editorPath?: string;
  back?: { to: string; label: string };
  children?: ReactNode;
}): ReactNode {
  return (
    <Page title={title} description="Whom is it for?" back={back}>
      <Card className="grid max-w-2xl grid-cols-1 gap-3">
        <ClientSearch label="Find a Client" search={choices.search} />
        <ul className="grid grid-cols-1 gap-1.5">
          {choices.options.map(({ value, label, note }) => (
            <li key={value}>
              <Link
                to={withQuery(editorPath, { client: value, from })}
                className="flex items-center justify-between gap-3 rounded-control border px-3 py-3 text-sm hover:border-ink hover:bg-brand-soft"
              >
                <span className="min-w-0 wrap-anywhere text-muted">
                  <b className="mr-1 font-semibold text-ink">{label}</b> {note}
                </span>
                <ChevronRight className="size-4 shrink-0" />
              </Link>
            </li>
          ))}
        </ul>
        <SearchOutcome choices={choices} />
      </Card>
      {children}
    </Page>
  );
}
