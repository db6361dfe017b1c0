import { useLocation } from "@remix-run/react";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { pathOf } from "~/web/shared/urls";
import { useRoot } from "../hooks/use-root";
import { ActionButton } from "../kit/form";

/** An admin's switch for test mode in this browser alone. Nobody else sees it. */
export function BrowserTestModeSwitch(): ReactNode {
  const { user } = useRoot();
  const location = useLocation();
  if (user?.staffRole !== "owner") return null;
  return (
    <ActionButton
      action="/admin/test-mode"
      hidden={{ enabled: String(!user.testMode), redirectTo: pathOf(location) }}
    >
      <FlaskConical />
      {user.testMode ? "Stop Testing in This Browser" : "Test in This Browser"}
    </ActionButton>
  );
}
