import type { ReactNode } from "react";
import { ButtonLink } from "../kit/button";
import { CenteredCard } from "../shell/centered-card";

interface ExpiredLinkProps {
  renewAt: string;
  /** For somebody who has used the link already, and needs no other. */
  signInAt?: string;
}

export function ExpiredLink({ renewAt, signInAt }: ExpiredLinkProps): ReactNode {
  return (
    <CenteredCard
      title="Link Expired"
      description="This link has expired or has already been used."
    >
      <ButtonLink to={renewAt}>Get a New Link</ButtonLink>
      {signInAt && (
        <ButtonLink to={signInAt} variant="secondary">
          Sign In With Your Password
        </ButtonLink>
      )}
    </CenteredCard>
  );
}
