import { useSearchParams } from "@remix-run/react";

/** The page that asked for this sign-in. The server checks that it is a local one. */
export function useRedirectTo(): string | undefined {
  const [searchParams] = useSearchParams();
  return searchParams.get("redirectTo") ?? undefined;
}
