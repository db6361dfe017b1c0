import { errorMessage } from "~/platform/log.server";
import { isReplicationConfigured, syncReplica } from "~/platform/replication.server";
import { explainSmtpFailure } from "~/platform/smtp-failures.server";
import { smtpTransport } from "~/platform/smtp.server";
import { siteUrl } from "../../settings/store.server";
import { failing, type Finding, ok, warning } from "./check";

/** Connects and signs in, without sending anything. */
export async function checkSmtp(): Promise<Finding> {
  const transport = smtpTransport(siteUrl());
  if (!transport) {
    return warning(
      "Not set up, so all mail waits in the outbox.",
      "Set SMTP_URL to your mail provider's address, and restart the server.",
    );
  }
  try {
    await transport.verify();
    return ok("The mail server accepts the connection.");
  } catch (error) {
    return failing(
      explainSmtpFailure(error),
      "Check the host, port and password in SMTP_URL. Waiting mail goes out once it works.",
    );
  }
}

export async function checkReplication(): Promise<Finding> {
  if (!isReplicationConfigured()) {
    return ok("Off. Only backups that you copy elsewhere would outlive this disk.");
  }
  try {
    await syncReplica();
    return ok("The replica was up to date when last checked.");
  } catch (error) {
    return failing(
      `Changes may not be reaching the replica. ${errorMessage(error)}`,
      "Check LITESTREAM_REPLICA_URL and the bucket's keys, then restart the container.",
    );
  }
}
