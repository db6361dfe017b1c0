import { useEffect } from "react";
import { setInterruption, useInterruption } from "../connection/interruption";
import { hasUnsentText } from "../kit/drafts";
import { useOptionalRoot } from "./use-root";
import { useAnyRefusal } from "./use-router-state";

export const STATUS_PATH = "/site-status";
const POLL_MS = 5000;

async function isClosedToThisVisitor(): Promise<boolean | null> {
  try {
    const response = await fetch(STATUS_PATH);
    const status: { maintenance: boolean } = await response.json();
    return status.maintenance;
  } catch {
    return null;
  }
}

/** Makes an open page follow the maintenance switch, both ways, unless that would lose unsent text. */
export function useMaintenanceWatch(): void {
  const showsMaintenance = useAnyRefusal()?.reason === "maintenance";
  const isHeld = useInterruption() === "maintenance";
  const root = useOptionalRoot();
  const isAffected = showsMaintenance || Boolean(root?.closesForMaintenance);

  useEffect(() => {
    if (!isAffected) return;
    async function check(): Promise<void> {
      if (document.hidden) return;
      const isClosed = await isClosedToThisVisitor();
      if (isHeld && isClosed === false) setInterruption(null);
      if (isClosed !== !showsMaintenance) return;
      if (!hasUnsentText()) window.location.reload();
      else if (isClosed) setInterruption("maintenance");
    }
    const poll = setInterval(check, POLL_MS);
    return () => clearInterval(poll);
  }, [isAffected, isHeld, showsMaintenance]);
}
