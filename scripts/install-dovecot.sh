#!/bin/sh
# Installs the IMAP server that tests/install starts, unless it is there. Needs Debian or Ubuntu.
set -eu
if PATH="$PATH:/usr/sbin" command -v dovecot >/dev/null; then exit 0; fi
if ! command -v apt-get >/dev/null; then
  echo "Install Dovecot's IMAP server, which the test of incoming mail needs." >&2
  exit 1
fi

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo

# The test runs a server of its own. This policy keeps the package from starting the system's.
policy=/usr/sbin/policy-rc.d
restore_policy() {
  $as_root rm -f "$policy"
  if [ -e "$policy.hourbank" ]; then $as_root mv "$policy.hourbank" "$policy"; fi
}
if [ -e "$policy" ]; then $as_root mv "$policy" "$policy.hourbank"; fi
trap restore_policy EXIT
trap 'exit 1' HUP INT TERM
printf '#!/bin/sh\nexit 101\n' | $as_root tee "$policy" >/dev/null
$as_root chmod 755 "$policy"

$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
  dovecot-imapd >/dev/null

# Nor may it start at the next boot.
if [ -d /run/systemd/system ]; then $as_root systemctl disable --quiet dovecot; fi
