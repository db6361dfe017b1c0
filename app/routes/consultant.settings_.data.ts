import { collectUserData } from "~/domain/accounts/my-data.server";
import { download } from "~/web/download.server";
import { guardResource } from "~/web/resource.server";

export const loader = guardResource("user", "/consultant/settings", async ({ user }) => {
  const data = await collectUserData(user.id);
  return download("my-data.json", "application/json", JSON.stringify(data, null, 2));
});
