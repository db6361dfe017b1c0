import { collectUserData } from "~/domain/accounts/my-data.server";
import { download } from "~/web/download.server";
import { guard } from "~/web/gate.server";

export const loader = guard("user", async ({ user }) => {
  const data = await collectUserData(user.id);
  return download("my-data.json", "application/json", JSON.stringify(data, null, 2));
});
