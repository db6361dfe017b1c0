import type { ReactNode } from "react";
import { ButtonLink } from "../kit/button";
import { CenteredCard } from "../shell/centered-card";

export function ExpiredLink({ renewAt }: { renewAt: string }): ReactNode {
  return (
    <CenteredCard
      title="Link Expired"
      description="This link has expired or has already been used."
    >
      <ButtonLink to={renewAt}>Get a New Link</ButtonLink>
    </CenteredCard>
  );
}
