import { json } from "@remix-run/node";
import { DomainError } from "~/domain/basics/errors";
import { NotFound } from "~/ui/marketing/not-found";
import { describeMissingPage } from "~/web/pages/seo.server";
import { guard } from "~/web/request/gate.server";
import { publicMeta } from "~/web/shared/meta";

export const meta = publicMeta;

export const loader = guard("public", () => json({ meta: describeMissingPage() }, 404));

export const action = guard("public", () => {
  throw new DomainError("That page was not found.", { code: "not_found" });
});

export default NotFound;
