# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The openssl command of either version, with the provider taking all work, and TLS with it.

PORT=4433

ossl() {
	# shellcheck disable=SC2086
	$LOADER "$OPENSSL" "$@"
}
strict() { OPENSSL_CONF=$PWD/strict.cnf ossl "$@"; }
lenient() { OPENSSL_CONF=$PWD/lenient.cnf ossl "$@"; }

# use_openssl VERSION [PROVIDER]: the installed one, unless another is given.
use_openssl() {
	v="OpenSSL $1" OPENSSL=/usr/bin/openssl LOADER=
	[ "$1" = 3.0 ] || OPENSSL=$IN/3.5/openssl LOADER="$IN/3.5/ld.so --library-path $IN/3.5"
	make_conf strict.cnf error stderr
	make_conf lenient.cnf allow stderr
	[ -z "${2-}" ] || sed -i "s|^module = .*|module = $2|" strict.cnf lenient.cnf
	check_equal "$v is the library in use" "$v" \
		"$(ossl version | sed 's/.*Library: \(OpenSSL [0-9]*\.[0-9]*\).*/\1/')"
}

listening() { grep -q ":$(printf %04X $PORT) 00000000:0000 0A" /proc/net/tcp; }

# tls SERVER-HOW NAME KEY CLIENT-HOW OPTION...: each side proves a certificate.
tls() {
	local server="$1" name="$2" key="$3" client="$4" status
	shift 4
	PORT=$((PORT + 1))
	"$server" s_server -accept 127.0.0.1:$PORT -naccept 1 -www -cert "$IN/$name.crt" \
		-key "$key" -CAfile "$IN/root.crt" -Verify 1 -verify_return_error "$@" \
		>tls.log 2>&1 &
	await listening
	printf 'GET / HTTP/1.0\r\n\r\n' |
		"$client" s_client -connect 127.0.0.1:$PORT -quiet -cert "$IN/$name.crt" \
			-key "${CLIENT_KEY:-$IN/$name.key}" -CAfile "$IN/root.crt" \
			-verify_return_error "$@" 2>>tls.log | grep -q '200 ok'
	status=$?
	# Release a server that is still waiting.
	! listening || nc 127.0.0.1 $PORT </dev/null >/dev/null
	wait $!
	return $status
}

# check_tls WHAT OPERATIONS ARGUMENT...
check_tls() {
	local what="$1" expected="$2"
	shift 2
	mark_counters
	if ! tls "$@"; then
		fail "$v: $what" "$(cat tls.log)"
	elif [ "$expected" = none ]; then
		check_silent "$v: $what" served
	else
		check_output "$v: $what" "$expected" served
	fi
}
