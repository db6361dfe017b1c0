/**
 * Remix answers a failed request with an error page, which takes all that was typed with it. So
 * each route's loader, action and script is wrapped here, to leave the page as it is instead.
 */
import type { ActionFunction, LoaderFunction } from "react-router";
import type { FormFailure, Toast } from "~/web/shared/messages";
import type { RootData } from "~/web/shared/root-data";
import { pathOf } from "~/web/shared/urls";
import { forgetAllDrafts, hasUnsentText } from "../kit/drafts";
import { interruptionIn, whyNotSent } from "./causes";
import { type Interruption, setInterruption } from "./interruption";

type Router = typeof window.__remixRouter;
type Route = Router["routes"][number];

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
  return window.__remixRouter.state;
}

/** Gives up the navigation under way. The page's own loaders then run, and are held if they fail. */
function stayOnPage(): void {
  const here = pathOf(routerState().location);
  // Back and Forward change the address before anything has loaded.
  const replace = here === pathOf(window.location);
  void window.__remixRouter.navigate(here, { replace, preventScrollReset: true });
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

function guardLoader({ id }: Route, load: LoaderFunction): LoaderFunction {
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

function guardAction({ id }: Route, act: ActionFunction): ActionFunction {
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
      if (!interruption && (error as Response).headers?.has("Location")) {
        if (id === "routes/logout") forgetAllDrafts();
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

/** Brings a route's scripts into the browser's cache. */
async function canFetchScripts({ id }: Route): Promise<boolean> {
  const { module = "", imports = [] } = window.__remixManifest.routes[id] ?? {};
  async function arrives(url: string): Promise<boolean> {
    const response = await fetch(url);
    await response.blob();
    // A 404 means a new release, for which Remix rightly reloads the page.
    return response.status < 500;
  }
  const arrivals = [module, ...imports].map((url) => arrives(url).catch(() => false));
  return (await Promise.all(arrivals)).every(Boolean);
}

/** Remix reloads the page when a script fails to load, so it is asked only for those that are in. */
function guardScripts(route: Route, importRoute: NonNullable<Route["lazy"]>): Route["lazy"] {
  return async function importIfReachable() {
    if (await canFetchScripts(route)) return importRoute();
    const { state, location } = routerState().navigation;
    const isLeaving = state === "loading" && pathOf(location) !== pathOf(routerState().location);
    if (isLeaving) giveUpOpeningPage();
    // The router is about to take the route for loaded.
    setTimeout(() => (route.lazy = importIfReachable));
    return { hasErrorBoundary: false };
  };
}

function guardRoute(route: Route): void {
  if (typeof route.loader === "function") route.loader = guardLoader(route, route.loader);
  if (typeof route.action === "function") route.action = guardAction(route, route.action);
  if (route.lazy) route.lazy = guardScripts(route, route.lazy);
  route.children?.forEach(guardRoute);
}

/** Wraps the routes on the first call. A later one only changes where the toasts go. */
export function guardRoutes(show: (toast: Toast) => void): void {
  if (!showToast) window.__remixRouter.routes.forEach(guardRoute);
  showToast = show;
}
