import type { ReactNode } from "react";
import { Card } from "../../kit/card";
import { TextField } from "../../kit/field";
import { ActionButton, FormActions } from "../../kit/form";

export function FeedCard({ address }: { address: string | null }): ReactNode {
  return (
    <Card
      title="Calendar Feed"
      description="Subscribe to it in your own calendar to see sessions and internal events there."
    >
      <div className="grid gap-4">
        {address && (
          <TextField
            name="feed"
            label="Feed Address"
            value={address}
            readOnly
            onFocus={(event) => event.currentTarget.select()}
            hint="Keep it private: it shows clients' names and email addresses to anyone who has it."
          />
        )}
        <FormActions>
          <ActionButton intent="issue-feed" size="md">
            {address ? "Replace Address" : "Create Feed"}
          </ActionButton>
          {address && (
            <ActionButton intent="revoke-feed" size="md" variant="dangerGhost">
              Revoke Feed
            </ActionButton>
          )}
        </FormActions>
      </div>
    </Card>
  );
}
