import { randomUUID } from "node:crypto";
import type { FormValues } from "../shared/messages";

type Holder = { id: string } | null;

const HOLDER_MARK = "@";

/** The key that a page's forms carry. It names the user for whom the page was made. */
export function issueFormKey(user: Holder): string {
  return user ? randomUUID() + HOLDER_MARK + user.id : randomUUID();
}

/** True for a page left open by one user, and sent after another has signed in. */
export function isAnotherUsersForm(user: Holder, { formKey = "" }: FormValues): boolean {
  const holderId = String(formKey).split(HOLDER_MARK)[1];
  return user !== null && holderId !== undefined && holderId !== user.id;
}
