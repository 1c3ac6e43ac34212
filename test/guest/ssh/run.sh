# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. ./guest.sh
. ./ssh-wire.sh
cd "$IN" || exit
chmod 600 p256 p384 p521 ed rsa rsa4096 host authority
mkdir -m 1777 /tmp/sockets
export SSH_AUTH_SOCK=/tmp/sockets/agent

# serve SOCKET COMMAND...: start an agent, whose log is SOCKET.log, and set $agent.
serve() {
	local socket="$1"
	shift
	: >"$socket.log"
	"$@" --socket "$socket" >>"$socket.log" 2>&1 &
	# shellcheck disable=SC2034 # for the parts
	agent=$!
	await grep -q listening "$socket.log"
}
stop() { kill "$1" && wait "$1"; }
logged() { check "$1" grep -E "$2" "$SSH_AUTH_SOCK.log"; }
listed() { ssh-add -L | cut -d ' ' -f 3 | xargs; }

# probe MODE REQUEST ARGUMENT...
probe() {
	local mode="$1" request="$2"
	shift 2
	agent-probe "$mode" "$SSH_AUTH_SOCK" "$@" <"$request"
}

check "ecc_neon loads" load_module
modprobe encrypted-keys 2>/dev/null
for part in files openssh rsa socket requests life; do
	# shellcheck source=/dev/null
	. "$SUITE/$part.sh"
done
forget_keys
