import { useNavigation, useRevalidator } from "@remix-run/react";
import { useEffect, useState } from "react";
import { LIVE_HEARTBEAT_MS } from "~/web/shared/messages";
import { useInterruption } from "../connection/interruption";

const RETRY_MS = 3000;
const FIRST_RECONNECT_MS = 1000;
const LONGEST_RECONNECT_MS = 15_000;

/**
 * Calls `onStale` whenever the page may have fallen behind: on a change, and on gaining or losing
 * the connection. Returns the function that stops it.
 */
function followChanges(onStale: () => void): () => void {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let delayMs = FIRST_RECONNECT_MS;

  function disconnect(): void {
    source?.close();
    clearTimeout(timer);
  }

  // A connection can die without a word, as when a laptop changes networks.
  function awaitHeartbeat(): void {
    clearTimeout(timer);
    timer = setTimeout(reconnectLater, LIVE_HEARTBEAT_MS * 2);
  }

  // The browser's own reconnection ends for good at an answer such as a proxy's 502.
  function reconnectLater(): void {
    disconnect();
    onStale();
    timer = setTimeout(connect, delayMs);
    delayMs = Math.min(delayMs * 2, LONGEST_RECONNECT_MS);
  }

  function connect(): void {
    disconnect();
    // A hidden tab gives up its connection, since a browser allows a site only six.
    if (document.hidden) return;
    source = new EventSource("/live");
    source.onopen = () => {
      delayMs = FIRST_RECONNECT_MS;
      onStale();
    };
    source.onmessage = onStale;
    source.onerror = reconnectLater;
    source.addEventListener("heartbeat", awaitHeartbeat);
    awaitHeartbeat();
  }

  const listening = new AbortController();
  document.addEventListener("visibilitychange", connect, { signal: listening.signal });
  window.addEventListener("online", connect, { signal: listening.signal });
  window.addEventListener("offline", reconnectLater, { signal: listening.signal });
  connect();
  return () => {
    listening.abort();
    disconnect();
  };
}

/** Reloads the page's data whenever some of it may have changed, and until that succeeds. */
export function useLiveUpdates(): void {
  const { revalidate, state } = useRevalidator();
  const isIdle = useNavigation().state === "idle" && state === "idle";
  const isOutOfDate = useInterruption() !== null;
  const [isStale, setStale] = useState(false);

  // Anew after an interruption, which spares the wait for the next attempt to connect.
  useEffect(() => followChanges(() => setStale(true)), [isOutOfDate]);

  useEffect(() => {
    if (!isOutOfDate) return;
    const retry = setInterval(() => setStale(!document.hidden), RETRY_MS);
    return () => clearInterval(retry);
  }, [isOutOfDate]);

  useEffect(() => {
    // Reloading in the middle of a submission would discard its toast.
    if (!isStale || !isIdle) return;
    setStale(false);
    revalidate();
  }, [isStale, isIdle, revalidate]);
}
