# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash disable=SC2154
#
# Starting and stopping, and who may connect.

# refuses WHAT PATTERN ARGUMENT...
refuses() {
	local what="$1" pattern="$2"
	shift 2
	check_fails "the agent refuses $what" "$pattern" timeout 60 ecc-neon agent "$@"
}
refuses "no name" "name is missing" --socket "$SSH_AUTH_SOCK"
refuses "no socket" 'add --socket' p256
refuses "a key that is not there" "no key 'typo'" p256 typo --socket "$SSH_AUTH_SOCK"
refuses "a curve that SSH lacks" 'OpenSSH does not have' binary --socket "$SSH_AUTH_SOCK"
refuses "a Brainpool key" 'brainpool-p256, a curve that OpenSSH' brainpool --socket "$SSH_AUTH_SOCK"
refuses "a key that derives" "'link'.*derive" link --socket "$SSH_AUTH_SOCK"
check "and has left no socket" test ! -e "$SSH_AUTH_SOCK"
refuses "a long path" 'too long' p256 --socket "/tmp/$(printf %0110d 0)"
refuses "a missing folder" 'No such file' p256 --socket /tmp/missing/agent
refuses "a file's path" 'is not a socket' p256 --socket report
check_output "and leaves the file" "valve 7: open" cat report
# shellcheck disable=SC2016 # the inner shell's number
check_fails "the agent refuses a passed descriptor that is no socket" 'listening UNIX socket' \
	sh -c 'LISTEN_PID=$$ LISTEN_FDS=1 exec ecc-neon agent p256 3<report'

umask 0
serve "$SSH_AUTH_SOCK" env LISTEN_PID=1 LISTEN_FDS=1 ecc-neon agent p256
umask 022
check_output "the socket has mode 0600, whatever the umask" 600 stat -c %a "$SSH_AUTH_SOCK"
refuses "a live agent's path" 'listening .* already' p384 --socket "$SSH_AUTH_SOCK"
kill -KILL "$agent"
wait "$agent" 2>/dev/null
serve "$SSH_AUTH_SOCK" ecc-neon agent p384
check_output "a killed agent's socket is replaced" p384 listed
stop "$agent"
check_equal "SIGTERM ends it with status 0" 0 $?
check "and removes the socket" test ! -e "$SSH_AUTH_SOCK"

echo other:x:1001:1001::/:/bin/sh >>/etc/passwd
as_user 65534 65534 ecc-neon genkey own --quiet 2>/dev/null
serve "$SSH_AUTH_SOCK" keyctl session - busybox nsenter -S 65534 -G 65534 ecc-neon agent own
check_says "a user's agent serves that user" ' own ' as_user 65534 65534 ssh-add -l
check_output "and root" own listed
check_fails "its mode keeps another user out" 'Permission denied' as_user 1001 1001 ssh-add -l
chmod 666 "$SSH_AUTH_SOCK"
check_output "and so does the agent, if the mode is opened" end \
	as_user 1001 1001 agent-probe ask "$SSH_AUTH_SOCK" <list
logged "which it logs" "is user 1001's"
stop "$agent"
as_user 65534 65534 ecc-neon remove own 2>/dev/null
