/** One link confirms, moves and cancels an intro call. It is derived from the id, so none is stored. */
import { isSameSecret, linkSignature } from "~/platform/signing.server";
import { INTRO_CALL_PATH } from "../pages/addresses";

export function introCallToken(id: string): string {
  return `${id}.${linkSignature("intro-call", id)}`;
}

export function introCallLinkPath(id: string): string {
  return `${INTRO_CALL_PATH}?token=${introCallToken(id)}`;
}

/** Null for a token that this site did not make. */
export function introCallIdOf(token: string): string | null {
  const [id = ""] = token.split(".");
  return isSameSecret(token, introCallToken(id)) ? id : null;
}
