import { useEffect } from "react";
import { useOptionalRoot } from "./use-root";
import { useAnyRefusal } from "./use-router-state";

const POLL_MS = 5000;

async function isClosedToThisVisitor(): Promise<boolean | null> {
  try {
    const response = await fetch("/site-status");
    const status: { maintenance: boolean } = await response.json();
    return status.maintenance;
  } catch {
    return null;
  }
}

/** Makes an open page follow the maintenance switch, both ways. */
export function useMaintenanceWatch(): void {
  const showsMaintenance = useAnyRefusal()?.reason === "maintenance";
  const root = useOptionalRoot();
  const isAffected = showsMaintenance || Boolean(root?.closesForMaintenance);

  useEffect(() => {
    if (!isAffected) return;
    async function check(): Promise<void> {
      if (document.hidden) return;
      if ((await isClosedToThisVisitor()) === !showsMaintenance) window.location.reload();
    }
    const poll = setInterval(check, POLL_MS);
    return () => clearInterval(poll);
  }, [isAffected, showsMaintenance]);
}
