import { StartupError } from "./env.server";

function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** One line for a fault that the operator can mend, or null for a bug, which needs its stack. */
export function explainFault(error: unknown): string | null {
  if (!(error instanceof Error)) return null;
  if (error instanceof StartupError || "syscall" in error) return error.message;
  const code = codeOf(error);
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code)) {
    return `The database in DATA_DIR is damaged (${error.message}). Restore a backup.`;
  }
  if (/^SQLITE_(FULL|IOERR|READONLY|CANTOPEN|BUSY)/.test(code)) {
    return `The database in DATA_DIR cannot be used: ${error.message}.`;
  }
  return null;
}

/** By its words, since Prisma passes on SQLite's message but not always its code. */
export function isDiskFault(error: unknown): boolean {
  const signs = /database or disk is full|disk I\/O error|\b(ENOSPC|EDQUOT|EFBIG)\b/;
  return error instanceof Error && signs.test(error.message);
}

export function hasErrorCode(error: unknown, code: string): boolean {
  return codeOf(error) === code;
}
