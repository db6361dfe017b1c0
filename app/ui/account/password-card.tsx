import { type FormEvent, type ReactNode, useState } from "react";
import { useHydrated } from "../hooks/use-hydrated";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { TextField } from "../kit/field";
import { Form, FormActions } from "../kit/form";
import { CurrentPasswordField, NewPasswordField } from "./fields";

export function PasswordCard(): ReactNode {
  const [isFilled, setFilled] = useState(false);
  const isHydrated = useHydrated();

  function checkFilled(event: FormEvent): void {
    const values = new FormData((event.target as HTMLInputElement).form ?? undefined);
    setFilled(Boolean(values.get("newPassword") && values.get("confirmPassword")));
  }

  return (
    <Card title="Change Password" description="Your other devices will be signed out.">
      <div onInput={checkFilled} onReset={() => setFilled(false)}>
        <Form intent="password" keepScroll resetOnSuccess>
          <CurrentPasswordField name="currentPassword" />
          <NewPasswordField name="newPassword" label="New Password" />
          <TextField
            name="confirmPassword"
            type="password"
            label="Confirm New Password"
            autoComplete="new-password"
            required
          />
          <FormActions>
            <Button busyLabel="Updating..." disabled={isHydrated && !isFilled}>
              Update Password
            </Button>
          </FormActions>
        </Form>
      </div>
    </Card>
  );
}
