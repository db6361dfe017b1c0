/** The overview with its checklist, also once that is done. */
export const CHECKLIST_PATH = "/admin?checklist=open";

export interface SetupLine {
  id: string;
  topic: "site" | "claims" | "legal";
  title: string;
  /** What is missing, or how things stand. A text needs none. */
  detail?: string;
  path: string;
  state: "open" | "done" | "waived";
  /** The button by which the owner says that the line does not apply. */
  waiver: string;
}

export interface Checklist {
  lines: SetupLine[];
  /** The site has taken real money. */
  isTrading: boolean;
  canSendMail: boolean;
}
