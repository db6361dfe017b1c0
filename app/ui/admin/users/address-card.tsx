import type { ReactNode } from "react";
import type { UserRow } from "~/domain/accounts/list-users.server";
import { NewAddressField } from "../../account/address-card";
import { useRoot } from "../../hooks/use-root";
import { Button } from "../../kit/button";
import { Card } from "../../kit/card";
import { Form, FormActions } from "../../kit/form";

/** Owners change their own address as anyone does, unless the site cannot mail the link. */
export function SetAddressCard({ user }: { user: UserRow }): ReactNode {
  const { user: viewer, canSendMail } = useRoot();
  if (user.isProtected && (canSendMail || viewer?.email !== user.email)) return null;
  return (
    <Card
      title="Change Email Address"
      description="It applies at once, so check it. Links that were sent to the old address stop working."
    >
      <Form intent="address" keepScroll resetOnSuccess>
        <NewAddressField />
        <FormActions>
          <Button variant="secondary" busyLabel="Changing...">
            Change Address
          </Button>
        </FormActions>
      </Form>
    </Card>
  );
}
