import type { ReactNode } from "react";
import type { TwoFactorState } from "~/domain/accounts/two-factor.server";
import { formatCount } from "~/domain/basics/format";
import { useRoot } from "../hooks/use-root";
import { Button } from "../kit/button";
import { Card } from "../kit/card";
import { ActionButton, Form, FormActions } from "../kit/form";
import { Notice } from "../kit/notice";
import { CodeField, CurrentPasswordField } from "./fields";
import { VerifyNotice } from "./verify-notice";

type Stage<Name> = Extract<TwoFactorState, { stage: Name }>;

export function TwoFactorOff(): ReactNode {
  const { user } = useRoot();
  return (
    <Card
      title="Two-factor sign-in is off"
      description="You will need an authenticator app, or a password manager that makes codes."
    >
      {user?.isVerified ? (
        <ActionButton intent="begin" variant="primary" size="md">
          Set Up Two-Factor
        </ActionButton>
      ) : (
        <VerifyNotice />
      )}
    </Card>
  );
}

export function TwoFactorSetUp({ secret, qrCode }: Stage<"setting-up">): ReactNode {
  return (
    <div className="grid items-start gap-6 md:grid-cols-2">
      <Card title="1. Scan this with your app">
        <img src={qrCode} alt="QR code for your authenticator app" width={224} height={224} />
        <p className="mt-3 text-sm text-muted">Or type in this key:</p>
        <code className="font-semibold">{secret.match(/.{1,4}/g)?.join(" ")}</code>
      </Card>
      <Card title="2. Confirm that it works">
        <Form intent="enable">
          <CodeField hint="The six digits that the app shows" />
          <CurrentPasswordField />
          <FormActions>
            <Button busyLabel="Checking...">Turn On Two-Factor</Button>
          </FormActions>
        </Form>
        <div className="mt-4">
          <ActionButton intent="abandon" variant="ghost">
            Cancel Setup
          </ActionButton>
        </div>
      </Card>
    </div>
  );
}

export function TwoFactorOn({ recoveryCodesLeft, isRequired }: Stage<"on">): ReactNode {
  return (
    <>
      <Notice tone="green" title="Two-factor sign-in is on">
        {isRequired && "This site requires it of all staff, so it cannot be turned off."}
      </Notice>
      <div className="grid items-start gap-6 md:grid-cols-2">
        <Card
          title="Recovery Codes"
          description={`You have ${formatCount(recoveryCodesLeft, "code")} left. New ones replace them.`}
        >
          <Form intent="renew">
            <CurrentPasswordField />
            <FormActions>
              <Button variant="secondary">Make New Codes</Button>
            </FormActions>
          </Form>
        </Card>
        {!isRequired && (
          <Card title="Turn Off" description="Your password alone will then sign you in.">
            <Form intent="disable">
              <CurrentPasswordField />
              <FormActions>
                <Button variant="danger">Turn Off Two-Factor</Button>
              </FormActions>
            </Form>
          </Card>
        )}
      </div>
    </>
  );
}
