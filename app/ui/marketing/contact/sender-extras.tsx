import { Link } from "@remix-run/react";
import { type ReactNode, useState } from "react";
import { useHydrated } from "../../hooks/use-hydrated";
import { TextField } from "../../kit/field";
import { HiddenFields } from "../../kit/form";
import { useFormState } from "../../kit/form-state";
import { usePageLink } from "../page-link";

/** What a form that makes a lead sends unseen: where its visitor came from, and the honeypot. */
export function SenderExtras({ cameFrom }: { cameFrom?: string | null }): ReactNode {
  // Once the page has been reloaded or has failed, the page before it is the form itself.
  const [first] = useState(useFormState().values?.cameFrom?.toString() ?? cameFrom);
  // With script, a whole visit is one document, which still knows the address that it began at.
  const landedOn = useHydrated() ? performance.getEntriesByType("navigation")[0]?.name : null;
  return (
    <div className="hidden">
      <HiddenFields values={{ cameFrom: first, landedOn }} />
      {/* People never see it, and programs fill in every field. */}
      <TextField name="website" label="Leave This Empty" autoComplete="off" tabIndex={-1} />
    </div>
  );
}

export function PrivacyNote(): ReactNode {
  const privacy = usePageLink("/privacy");
  return (
    privacy && (
      <p className="text-sm text-muted">
        See how we use your details in our{" "}
        <Link to={privacy} className="link">
          privacy policy
        </Link>
        .
      </p>
    )
  );
}
