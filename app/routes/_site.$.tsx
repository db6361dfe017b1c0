import { json } from "@remix-run/node";
import { DomainError } from "~/domain/errors";
import { NotFound } from "~/ui/marketing/not-found";
import { guard } from "~/web/gate.server";
import { publicMeta } from "~/web/meta";
import { describeMissingPage } from "~/web/seo.server";

export const meta = publicMeta;

export const loader = guard("public", () => json({ meta: describeMissingPage() }, 404));

export const action = guard("public", () => {
  throw new DomainError("That page was not found.", { code: "not_found" });
});

export default NotFound;
