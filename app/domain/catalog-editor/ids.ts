/** Ids are made once from a name and never change, since orders, hours and addresses hold them. */
import { firstFree } from "../basics/slug";

export function freeId(wanted: string, taken: string[]): string {
  return firstFree(wanted, (id) => taken.includes(id));
}

/** Whether people would take two names for the same. */
export function isSameName(one: string, other: string): boolean {
  const plain = (name: string): string => name.toLowerCase().replace(/[\s-]/g, "");
  return plain(one) === plain(other);
}
