import clsx from "clsx";
import { CircleAlert, CircleCheck, X } from "lucide-react";
import {
  createContext,
  type PointerEvent,
  type ReactNode,
  useContext,
  useEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { createPortal } from "react-dom";
import { type IssuedToast, type Toast, TOAST_COOKIE } from "~/web/shared/messages";
import { useHydrated } from "../hooks/use-hydrated";
import { useOptionalRoot } from "../hooks/use-root";
import { useAnyFormFailure } from "../hooks/use-router-state";

const DURATION_MS = 5000;
const SWIPE_THRESHOLD_PX = 50;

interface Toaster {
  /** For what happens in the browser alone. The server uses `redirectWithToast`. */
  show: (toast: Toast) => void;
  dismiss: () => void;
  /** An open modal hosts the toast, since everything outside it is inert. */
  setHost: (host: HTMLElement | null) => void;
}

const ToasterContext = createContext<Toaster>({
  show: () => undefined,
  dismiss: () => undefined,
  setHost: () => undefined,
});

export function useToaster(): Toaster {
  return useContext(ToasterContext);
}

function ToastCard({ toast, onDismiss }: { toast: Toast; onDismiss: () => void }): ReactNode {
  const isHydrated = useHydrated();
  const swipeStart = useRef<number | null>(null);
  const [offset, setOffset] = useState(0);
  const isError = toast.tone === "error";
  const Icon = isError ? CircleAlert : CircleCheck;

  function startSwipe(event: PointerEvent): void {
    if ((event.target as Element).closest("button")) return;
    swipeStart.current = event.clientX;
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function followSwipe(event: PointerEvent): void {
    if (swipeStart.current !== null) setOffset(event.clientX - swipeStart.current);
  }

  function endSwipe(): void {
    swipeStart.current = null;
    if (Math.abs(offset) >= SWIPE_THRESHOLD_PX) onDismiss();
    else setOffset(0);
  }

  return (
    <div
      className={clsx(
        "toast surface-ink flex w-full max-w-sm touch-pan-y items-start gap-3 rounded-card p-4 shadow-float ring-1 ring-white/25 select-none",
        isHydrated && "pointer-events-auto",
        isError && "bg-danger!",
      )}
      style={offset ? { translate: `${offset}px` } : undefined}
      onPointerDown={startSwipe}
      onPointerMove={followSwipe}
      onPointerUp={endSwipe}
      onPointerCancel={endSwipe}
    >
      <Icon className={clsx("mt-0.5 size-5 shrink-0", !isError && "text-lime")} />
      <div className="min-w-0 flex-1 text-left">
        <p className="font-semibold">{toast.title}</p>
        {toast.description && <p className="mt-0.5 text-sm">{toast.description}</p>}
      </div>
      {isHydrated && (
        <button type="button" aria-label="Dismiss" onClick={onDismiss} className="rounded-full p-1">
          <X className="size-4" />
        </button>
      )}
    </div>
  );
}

function forgetFlash(): void {
  const expired = `${TOAST_COOKIE}=; Max-Age=0; Path=/`;
  const isSecure = document.cookie.includes(`__Host-${TOAST_COOKIE}`);
  document.cookie = isSecure ? `__Host-${expired}; Secure` : expired;
}

/** Shows one toast at a time: the flash of the last redirect, or the failure of the last form. */
export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const flash = useOptionalRoot()?.toast;
  const incoming = useAnyFormFailure()?.toast ?? flash ?? null;
  const [toast, setToast] = useState<IssuedToast | null>(incoming);
  const [host, setHost] = useState<HTMLElement | null>(null);
  const seenIds = useRef(new Set([incoming?.id]));

  useEffect(() => {
    if (!incoming || seenIds.current.has(incoming.id)) return;
    seenIds.current.add(incoming.id);
    setToast(incoming);
  }, [incoming]);

  useEffect(() => {
    if (flash?.id) forgetFlash();
  }, [flash?.id]);

  useEffect(() => {
    if (!toast) return;
    const timer = setTimeout(setToast, DURATION_MS, null);
    return () => clearTimeout(timer);
  }, [toast]);

  const toaster = useMemo<Toaster>(
    () => ({
      show: (next) => setToast({ ...next, id: String(performance.now()) }),
      dismiss: () => setToast(null),
      setHost,
    }),
    [],
  );
  const region = (
    <div
      role="status"
      className="pointer-events-none fixed inset-x-4 bottom-4 z-60 flex justify-end"
    >
      {toast && <ToastCard key={toast.id} toast={toast} onDismiss={() => setToast(null)} />}
    </div>
  );
  return (
    <ToasterContext.Provider value={toaster}>
      {children}
      {host ? createPortal(region, host) : region}
    </ToasterContext.Provider>
  );
}
