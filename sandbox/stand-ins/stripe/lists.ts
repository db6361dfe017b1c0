import { ValidationError } from "./errors";
import type { ListParams } from "./params";

interface Listable {
  id: string;
  created: number;
  payment_intent?: string | null;
}

export interface Page<T> {
  object: "list";
  data: T[];
  has_more: boolean;
}

/** One page, newest first. */
export function listPage<T extends Listable>(
  objects: Map<string, T>,
  params: ListParams,
  accept: (object: T) => boolean = () => true,
): Page<T> {
  const all = [...objects.values()].reverse().sort((a, b) => b.created - a.created);

  // Cursors are placed before filtering: the cursor's object may have stopped matching.
  const { starting_after: after, ending_before: before, limit } = params;
  const start = after === undefined ? 0 : positionOf(all, after, "starting_after") + 1;
  const end = before === undefined ? all.length : positionOf(all, before, "ending_before");
  const found = all.slice(start, end).filter((object) => matches(object, params) && accept(object));

  const data = before === undefined ? found.slice(0, limit) : found.slice(-limit);
  return { object: "list", data, has_more: found.length > limit };
}

function positionOf(objects: Listable[], id: string, param: string): number {
  const position = objects.findIndex((object) => object.id === id);
  if (position === -1) {
    throw new ValidationError(`No such object: '${id}'`, { code: "resource_missing", param });
  }
  return position;
}

function matches({ created, payment_intent }: Listable, params: ListParams): boolean {
  if (params.payment_intent !== undefined && params.payment_intent !== payment_intent) return false;
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = params.created ?? {};
  return created > gt && created >= gte && created < lt && created <= lte;
}
