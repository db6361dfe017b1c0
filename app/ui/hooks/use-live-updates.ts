import { useNavigation, useRevalidator } from "@remix-run/react";
import { useEffect, useState } from "react";

/** Reloads the page's data whenever the server says that some of it has changed. */
export function useLiveUpdates(): void {
  const { revalidate, state } = useRevalidator();
  const isIdle = useNavigation().state === "idle" && state === "idle";
  const [isStale, setStale] = useState(false);

  useEffect(() => {
    let source: EventSource | undefined;

    // A hidden tab gives up its connection, since a browser allows a site only six.
    function follow(): void {
      source?.close();
      if (document.hidden) return;
      source = new EventSource("/live");
      // On opening too: something may have changed while there was no connection.
      source.onopen = source.onmessage = () => setStale(true);
    }

    follow();
    document.addEventListener("visibilitychange", follow);
    return () => {
      source?.close();
      document.removeEventListener("visibilitychange", follow);
    };
  }, []);

  useEffect(() => {
    // Reloading in the middle of a submission would discard its toast.
    if (!isStale || !isIdle) return;
    setStale(false);
    revalidate();
  }, [isStale, isIdle, revalidate]);
}
