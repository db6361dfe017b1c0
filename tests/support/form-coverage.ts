/** Compares the posts that the tests' servers noted with the forms that the routes have. */
import { matchRoutes, type RouteObject } from "react-router";
import type { PostNote } from "../../sandbox/site/form-notes";
import type { RouteEntry } from "./routes";

type Routes = Record<string, RouteEntry>;

/** Actions for other programs, and the one that answers a post to no page with a 404. */
const WITHOUT_FORM = /^routes\/(webhooks\.|api\.|_site\.\$$)/;

/** The portal and the panel share these actions, and only the other side's page has the form. */
const ON_THE_OTHER_SIDE = [
  "routes/admin.calendar_.book reserve",
  "routes/consultant.book other-time",
  "routes/consultant.book reassign",
  "routes/consultant.team invite",
  "routes/consultant.team link",
];

function treeOf(routes: Routes, parent?: string): RouteObject[] {
  return Object.values(routes)
    .filter(({ parentId }) => parentId === parent)
    .map(({ id, path, index }) =>
      index ? { id, path, index } : { id, path, children: treeOf(routes, id) },
    );
}

/** Finds a post's route. As in Remix, an index route gets only the posts that ask for it. */
function routeFinder(routes: Routes): (address: string) => string | undefined {
  const tree = treeOf(routes);
  // The router compiles every pattern for each match, and most paths recur.
  const known = new Map<string, ReturnType<typeof matchRoutes>>();
  return (address) => {
    const { pathname, searchParams } = new URL(address, "http://localhost");
    if (!known.has(pathname)) known.set(pathname, matchRoutes(tree, pathname));
    const matched = known.get(pathname)?.map(({ route }) => route);
    return matched?.findLast(({ path, index }) => (index ? searchParams.has("index") : path))?.id;
  };
}

/** Each form that no post got through, as its route and intent. */
export function formsNeverAccepted(routes: Routes, notes: PostNote[]): string[] {
  const routeIdOf = routeFinder(routes);
  const posts = notes.map((note) => ({ ...note, routeId: routeIdOf(note.url) }));
  const actions = Object.values(routes).filter(
    ({ id, hasAction }) => hasAction && !WITHOUT_FORM.test(id),
  );
  return actions.flatMap(({ id }) => {
    const own = posts.filter(({ routeId }) => routeId === id);
    const accepted = own.filter(({ isAccepted }) => isAccepted);
    const declared = new Set(own.flatMap(({ intents = [] }) => intents));
    if (declared.size === 0) return accepted.length > 0 ? [] : [id];

    const sent = new Set(accepted.map(({ intent, intents }) => intent || intents?.[0]));
    return [...declared]
      .filter((intent) => !sent.has(intent))
      .map((intent) => `${id} ${intent}`)
      .filter((form) => !ON_THE_OTHER_SIDE.includes(form));
  });
}
