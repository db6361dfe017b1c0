import { MINUTE_MS, SECOND_MS } from "~/platform/clock";
import type { Job } from "~/platform/worker.server";
import { takesMailIn } from "../mail/replies.server";
import { pollMailbox } from "./poll.server";
import { forgetOldIncomingMail } from "./retention.server";
import { sortWaitingMail } from "./sort.server";

async function sortIfTakingMail(): Promise<void> {
  if (takesMailIn()) await sortWaitingMail();
}

export const mailInJobs: Job[] = [
  { name: "mailbox", everyMs: 30 * SECOND_MS, run: pollMailbox },
  { name: "incoming-mail", everyMs: SECOND_MS, run: sortIfTakingMail },
  { name: "old-incoming-mail", everyMs: 10 * MINUTE_MS, run: forgetOldIncomingMail },
];
