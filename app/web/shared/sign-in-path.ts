import { withQuery } from "./urls";

export function isAdminPath(path: string): boolean {
  return /^\/admin([/?]|$)/i.test(path);
}

/** The sign-in page for the area that `path` is in. It leads back to `path`. */
export function signInPath(path: string): string {
  if (!isAdminPath(path)) return withQuery("/login", { redirectTo: path });
  const isAdminHome = path.split("?")[0] === "/admin";
  return withQuery("/admin/login", { redirectTo: isAdminHome ? null : path });
}
