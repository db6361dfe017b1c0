/** How many of each kind the rotating set keeps. */
export const BACKUPS_KEPT = { daily: 7, manual: 5, upgrade: 3 };

export type BackupKind = keyof typeof BACKUPS_KEPT;

/** Told of each step of long work, as it begins. */
export type Progress = (step: string) => void;
