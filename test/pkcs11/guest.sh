# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For the run.sh of each suite that gives the token to Debian's programs.

. "$IN/module.sh"

load_module
ip link set lo up
echo 127.0.0.1 localhost server.example >>/etc/hosts
cp "$IN/root.crt" ca.pem
echo "valve 7: open" >message
ecc-neon load "$IN/gw.key" --name gw --cert "$IN/gw.chain" --source-file /etc/ecc-neon/source \
	--master-file /etc/ecc-neon/master --out /etc/ecc-neon/recipes/gw.recipe 2>/dev/null
rm "$IN/gw.key"

# example NAME: run the manual's commands.
# shellcheck disable=SC2154 # module.sh sets it
example() { module=$module sh -e "$IN/$1.sh"; }

# await COMMAND...: until it succeeds, for five minutes at most.
await() {
	local deadline=$(($(date +%s) + 300))
	until "$@" >/dev/null 2>&1; do
		[ "$(date +%s)" -lt $deadline ] || return
		sleep 0.5
	done
}

uses() {
	ecc-neon list --json | tr -d ' \n' |
		sed 's/.*"name":"'"${KEY:-gw}"'",//; s/"uses":\([0-9]*\).*/ \1/; s/.* //'
}

# signing COMMAND...: it succeeds, and the kernel has used the key $KEY, or gw, for it.
signing() {
	local before
	before=$(uses)
	"$@" && [ "$(uses)" -gt "$before" ]
}

# start_server OPTION...: for one client, who must have a certificate. Its page shows that.
start_server() {
	: >server.log
	openssl s_server -accept 4433 -naccept 1 -www -cert "$IN/server.crt" -key "$IN/server.key" \
		-CAfile ca.pem -Verify 1 -verify_return_error "$@" >server.log 2>&1 &
	server=$!
	await grep ACCEPT server.log
}

stop_server() {
	kill "$server" 2>/dev/null
	wait "$server" 2>/dev/null || :
}
