import { handleApi } from "~/web/pages/api.server";
import { guard } from "~/web/request/gate.server";

// This access reads no cookie. The handler checks the key, its role and maintenance mode.
export const loader = guard("webhook", handleApi);
export const action = guard("webhook", handleApi);
