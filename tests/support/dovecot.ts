import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { ImapFlow } from "imapflow";
import { onTestFinished } from "vitest";
import { freePort } from "../../sandbox/site/server";
import { waitFor } from "../../sandbox/site/wait";

const AUTH = { user: "support@example.com", pass: "p@ss/word" };
const ENV = { PATH: `${process.env.PATH}:/usr/sbin` };

export interface Dovecot {
  url: string;
  /** Acts on the mailbox as its owner's mail program would. */
  use<Result>(work: (client: ImapFlow) => Promise<Result>): Promise<Result>;
  start(): Promise<void>;
  stop(): Promise<void>;
}

const output = (command: string, ...args: string[]) =>
  execFileSync(command, args, { env: ENV, encoding: "utf8" }).trim();

/** Version 2.4 renamed the settings for storage and sign-in. */
function versionSettings(folder: string, owner: string, group: string): string {
  if (output("dovecot", "--version").startsWith("2.3")) {
    return `disable_plaintext_auth = no
      mail_location = maildir:${folder}/mail
      passdb {\n driver = static\n args = password=${AUTH.pass}\n}
      userdb {\n driver = static\n args = uid=${owner} gid=${group} home=${folder}/mail\n}`;
  }
  return `dovecot_config_version = 2.4.0
    dovecot_storage_version = 2.4.0
    auth_allow_cleartext = yes
    mail_driver = maildir
    mail_home = ${folder}/mail
    mail_path = ${folder}/mail
    mail_uid = ${owner}
    mail_gid = ${group}
    passdb static {\n password = ${AUTH.pass}\n}`;
}

function writeConfig(folder: string, port: number): string {
  const me = os.userInfo();
  // Dovecot will not read mail as root.
  const [owner, loginUser] = me.uid === 0 ? ["dovecot", "dovenull"] : [me.username, me.username];
  const group = output("id", "-gn", owner);
  fs.chmodSync(folder, 0o755);
  fs.mkdirSync(path.join(folder, "mail"));
  output("chown", `${owner}:${group}`, path.join(folder, "mail"));

  const file = path.join(folder, "dovecot.conf");
  fs.writeFileSync(
    file,
    `${versionSettings(folder, owner, group)}
    base_dir = ${folder}/run
    state_dir = ${folder}/state
    log_path = ${folder}/log
    protocols = imap
    listen = 127.0.0.1
    ssl = no
    auth_failure_delay = 0
    first_valid_uid = 1
    default_internal_user = ${owner}
    default_internal_group = ${group}
    default_login_user = ${loginUser}
    service anvil {\n chroot =\n}
    service imap-login {
      chroot =
      inet_listener imap {\n port = ${port}\n}
      inet_listener imaps {\n port = 0\n}
    }\n`,
  );
  return file;
}

/** A real IMAP server on loopback, with a configuration and a folder of its own, for one test. */
export async function freshDovecot(): Promise<Dovecot> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hourbank-imap-"));
  const port = await freePort();
  const config = writeConfig(folder, port);
  const signIn = `${encodeURIComponent(AUTH.user)}:${encodeURIComponent(AUTH.pass)}`;
  let server: ReturnType<typeof spawn> | undefined;

  const dovecot: Dovecot = {
    url: `imap://${signIn}@127.0.0.1:${port}`,
    async use(work) {
      const client = new ImapFlow({ host: "127.0.0.1", port, auth: AUTH, logger: false });
      client.on("error", () => undefined);
      try {
        await client.connect();
        return await work(client);
      } finally {
        client.close();
      }
    },
    async start() {
      server = spawn("dovecot", ["-F", "-c", config], { env: ENV, stdio: "inherit" });
      await waitFor("Dovecot", () => dovecot.use(async () => true).catch(() => false));
    },
    async stop() {
      if (server?.kill()) await once(server, "exit");
    },
  };
  onTestFinished(async () => {
    await dovecot.stop();
    fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  await dovecot.start();
  return dovecot;
}
