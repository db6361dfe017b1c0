/**
 * Remix answers a failed request with an error page, which takes all that was typed with it. So
 * each route's loader, action and script is wrapped here, to leave the page as it is instead.
 */
import { type ActionFunction, type LoaderFunction, redirectDocument } from "react-router";
import {
  addMissingRoute,
  browserRouter,
  type Router,
  wrapRoutes,
} from "~/internals/remix/browser-router";
import type { FormFailure, Toast } from "~/web/shared/messages";
import { PANEL_ROUTE } from "~/web/shared/panel-route";
import type { RootData } from "~/web/shared/root-data";
import { pathOf } from "~/web/shared/urls";
import { STATUS_PATH } from "../hooks/use-maintenance-watch";
import { forgetAllDrafts, hasUnsentText } from "../kit/drafts";
import { interruptionIn, whyNotSent } from "./causes";
import { type Interruption, setInterruption } from "./interruption";

interface Sender {
  onAccepted: () => void;
  onNotSent: (message: string) => void;
}

let sender: Sender | undefined;
let showToast: ((toast: Toast) => void) | undefined;

/** A form calls this as it is submitted, to hear what became of it. */
export function followSubmission(form: Sender): void {
  sender = form;
}

function routerState(): Router["state"] {
  return browserRouter().state;
}

/** Gives up the navigation under way. The page's own loaders then run, and are held if they fail. */
function stayOnPage(): void {
  const here = pathOf(routerState().location);
  // Back and Forward change the address before anything has loaded.
  const replace = here === pathOf(window.location);
  void browserRouter().navigate(here, { replace, preventScrollReset: true });
}

function reportUnloadedPage(): void {
  const followsForm = routerState().navigation.formMethod === "POST";
  showToast?.({
    title: "Connection Lost",
    description: followsForm
      ? "Your form arrived, but the next page could not be loaded."
      : "That page could not be loaded. Please try again.",
    tone: "error",
  });
}

function giveUpOpeningPage(): void {
  reportUnloadedPage();
  stayOnPage();
}

/** A refusal has a page of its own, which is shown unless it would replace unsent text. */
function keepsPage(interruption: Interruption | null): interruption is Interruption {
  return interruption === "unreachable" || (interruption !== null && hasUnsentText());
}

/** Remix would read the body later, where a connection that drops midway could not be caught. */
async function readAnswer(answer: unknown): Promise<unknown> {
  if (!(answer instanceof Response)) return answer;
  return answer.headers.get("Content-Type")?.includes("json") ? answer.json() : answer;
}

/** The root loader serves visitors too, so it reports an ended sign-in by having no user. */
function isSignedOutOfPortal(root: unknown): boolean {
  return !(root as RootData).user && location.pathname.startsWith("/consultant");
}

function guardLoader(id: string, load: LoaderFunction): LoaderFunction {
  return async (args) => {
    const { location, navigation, loaderData, errors } = routerState();
    const isReload = pathOf(new URL(args.request.url)) === pathOf(location);

    function hold(interruption: Interruption): unknown {
      setInterruption(interruption);
      // The toast of a form that succeeded would have come with this data.
      if (navigation.formMethod === "POST" && !routerState().actionData) reportUnloadedPage();
      return loaderData[id];
    }

    try {
      const data = await readAnswer(await load(args));
      if (id !== "root") return data;
      if (isReload && !errors && isSignedOutOfPortal(data) && hasUnsentText()) {
        return hold("sign-in");
      }
      setInterruption(null);
      return data;
    } catch (error) {
      const interruption = await interruptionIn(error);
      if (args.request.signal.aborted || !keepsPage(interruption)) throw error;
      if (isReload && loaderData[id] !== undefined) return hold(interruption);
      if (interruption !== "unreachable") throw error;
      if (!isReload) giveUpOpeningPage();
      // An error page has no data to hold, so it keeps its error.
      throw Object.values(errors ?? {})[0] ?? error;
    }
  };
}

/** Back can restore a page as it was left in mid-navigation, its buttons disabled. */
function reloadOnReturn(): void {
  window.addEventListener("pageshow", (event) => {
    if (event.persisted) window.location.reload();
  });
}

function guardAction(id: string, act: ActionFunction): ActionFunction {
  return async (args) => {
    const wasOnline = navigator.onLine;
    const form = sender;
    sender = undefined;

    try {
      const answer = await act(args);
      const result = await readAnswer(answer);
      if ((answer as Response).ok) form?.onAccepted();
      return result;
    } catch (error) {
      // After a crash too, nobody knows whether the change was made.
      const interruption = error instanceof Error ? "unreachable" : await interruptionIn(error);
      const next = (error as Response).headers?.get("Location");
      if (!interruption && next) {
        if (id === "routes/logout") forgetAllDrafts();
        // A whole address is another site's, such as Stripe's.
        if (!next.startsWith("/")) reloadOnReturn();
        form?.onAccepted();
      }
      if (args.request.signal.aborted || !keepsPage(interruption)) throw error;

      const message = whyNotSent(interruption, wasOnline);
      form?.onNotSent(message);
      // A fetcher posts without navigating, and reads its failure from the result.
      if (routerState().navigation.state === "submitting") stayOnPage();
      return { formId: "", fieldErrors: {}, message, isUnanswered: true } satisfies FormFailure;
    }
  };
}

/** Brings a file into the browser's cache. */
async function arrives(url: string): Promise<boolean> {
  const response = await fetch(url);
  await response.blob();
  // A 404 means a new release, for which Remix rightly reloads the page.
  return response.status < 500;
}

/** Whether they all arrive. If not, the page that needs them is not opened. */
async function fetchOrStay(urls: string[]): Promise<boolean> {
  const arrivals = await Promise.all(urls.map((url) => arrives(url).catch(() => false)));
  if (arrivals.every(Boolean)) return true;
  const { state, location } = routerState().navigation;
  const isLeaving = state === "loading" && pathOf(location) !== pathOf(routerState().location);
  if (isLeaving) giveUpOpeningPage();
  return false;
}

/** A page outside the admin panel does not know its routes, and so opens it as a new document. */
const openPanel: LoaderFunction = async ({ request }) => {
  // The browser would answer a lost connection with an error page of its own.
  if (!(await fetchOrStay([STATUS_PATH]))) return null;
  reloadOnReturn();
  return redirectDocument(request.url);
};

/** Wraps the routes on the first call. A later one only changes where the toasts go. */
export function guardRoutes(show: (toast: Toast) => void): void {
  if (!showToast) {
    // Remix reloads the page when a script fails to load, so it is asked only for those that are in.
    wrapRoutes({ loader: guardLoader, action: guardAction, mayImport: fetchOrStay });
    addMissingRoute({ ...PANEL_ROUTE, loader: openPanel });
  }
  showToast = show;
}
