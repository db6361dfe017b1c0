import type { TypedResponse } from "@remix-run/node";
import { z } from "zod";
import { can } from "~/domain/access/permissions";
import type { Principal } from "~/domain/access/principal";
import { formatDate } from "~/domain/basics/format";
import { dateField } from "~/domain/basics/typed-date";
import { type LooseEnd, looseEnds } from "~/domain/reports/month-end/loose-ends.server";
import { closeBooksThrough } from "~/domain/settings-page/close-books.server";
import { businessDate, isClosed } from "~/domain/settings/books.server";
import { settings } from "~/domain/settings/store.server";
import { form, type FormHandler } from "../request/forms.server";
import { redirectWithSuccess } from "../request/toast.server";
import { reportPath } from "../shared/report-paths";

export interface ClosingOffer {
  through: string;
  /** Null unless the address opens the dialog. */
  looseEnds: LooseEnd[] | null;
}

/** Null unless the actor can close the books through that day. */
export async function closingOffer(
  actor: Principal,
  through: string,
  url: URL,
): Promise<ClosingOffer | null> {
  if (!can(actor, "site.manage") || isClosed(through) || through >= businessDate()) return null;
  return {
    through,
    looseEnds: url.searchParams.has("close") ? await looseEnds(actor, through) : null,
  };
}

export function closeBooksForm({ searchParams }: URL): FormHandler<TypedResponse<never>> {
  return form(
    z.object({ through: dateField("Closed through") }),
    async ({ through }, { actor }) => {
      // A page left open must not reopen what has been closed since.
      if (!isClosed(through)) await closeBooksThrough(actor, through);
      const days = { from: searchParams.get("from") ?? "", to: searchParams.get("to") ?? "" };
      const closed = formatDate(settings().books.closedThrough ?? through);
      return redirectWithSuccess(reportPath(null, days), `The books are closed through ${closed}.`);
    },
  );
}
