# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

. ./guest.sh
. ./strongswan.sh

clear_logs() {
	: >/tmp/gateway/log
	: >/tmp/peer/log
}

# comes_up NAME INITIATOR
comes_up() {
	if ! on "$2" --initiate --child "$1" --timeout 120 >/dev/null || ! tunnel_carries; then
		tail -n 20 /tmp/gateway/log /tmp/peer/log
		return 1
	fi
}

take_down() { on gateway --terminate --ike "$1" --timeout 120 >/dev/null; }

# rekeys NAME INITIATOR: new SAs replace the old ones, and carry a ping.
rekeys() {
	local old
	old=$(spis)
	on "$2" --rekey --child "$1" && await replaced "$old" && tunnel_carries && return
	tail -n 20 /tmp/gateway/log /tmp/peer/log
	/bin/ip xfrm state
	return 1
}

# The old inbound SA stays a few seconds more, for packets on their way.
replaced() {
	grep -q 'CHILD_SA closed' /tmp/gateway/log && grep -q 'CHILD_SA closed' /tmp/peer/log &&
		[ "$(spis | grep -cvxF "$1")" = 2 ]
}

# check_served WHAT CURVE...: exactly these operations ran, all on the back end under test.
check_served() {
	local what="$1"
	shift
	check_equal "$what" "$(tally "$@") / $(tally "$@")" "$(served) / $(served "$COUNTED")"
}

# check_tunnel GROUP CURVE KEYS INITIATOR SCHEME LOGGED-AS
check_tunnel() {
	local identity what
	identity=$(echo "$3" | sed 's/^bp/brainpool-p/; s/^[0-9]/nist-p&/')
	what="$1, $identity keys, $5, the $4 initiates"

	clear_logs
	mark_counters
	check "$what: a ping crosses ESP" comes_up "$1" "$4"
	check "$what: the peer saw that kind of signature" \
		grep -E "authentication of 'gateway-$3.example' with $6 successful" /tmp/peer/log
	check_served "$what: $COUNTED_AS ran key exchange, signing and verification" \
		"$2" "$2" "$identity" "$identity"
	mark_counters
	check "$what: a rekey succeeds" rekeys "$1" "$4"
	check_served "$what: with PFS, from $COUNTED_AS" "$2" "$2"
	take_down "$1"
}

# GROUP:CURVE:KEYS. Where the two curves differ, the counters tell the operations apart.
CASES="ecp256:nist-p256:384 ecp384:nist-p384:521 ecp521:nist-p521:256 curve25519:curve25519:256"
# IKE's groups 28, 29 and 30. RFC 4754 has no signatures on these curves.
BRAINPOOL_CASES="ecp256bp:brainpool-p256:bp384 ecp384bp:brainpool-p384:bp512
	ecp512bp:brainpool-p512:bp256"

# each_case COMMAND...: with GROUP CURVE KEYS after it.
each_case() {
	local case
	for case in $CASES; do
		# shellcheck disable=SC2046
		"$@" $(echo "$case" | tr : ' ')
	done
}

declare_case() { add_connection "$1" "gateway-$3" "peer-$3" "$1"; }

rfc7427() { check_tunnel "$2" "$3" "$4" "$1" "RFC 7427" 'ECDSA_WITH_SHA[0-9]+_DER'; }
rfc4754() { check_tunnel "$2" "$3" "$4" "$1" "RFC 4754" "ECDSA-$4 signature"; }

start_both() {
	start_charon gateway "$@"
	start_charon peer "$@"
}

COUNTED='' COUNTED_AS="the module"
case $ARCH in
arm*) export BACKEND=simd COUNTED=simd COUNTED_AS="the dual multiply" ;;
esac
load_module
modprobe ecc_neon_afalg
make_network
make_side gateway
make_side peer
for keys in 256 384 521 bp256 bp384 bp512 ed25519; do
	adopt gateway-$keys
	add_identity gateway gateway-$keys gateway-$keys.pem
	add_identity peer peer-$keys "$IN/peer-$keys.key"
done
each_case declare_case
make_conf /tmp/gateway/openssl.cnf error stderr

start_both signature_authentication=no
# This loads ESP's modules. The kernel checks their signatures with ours, which would count.
check "a first tunnel comes up" comes_up curve25519 gateway
take_down curve25519
each_case rfc4754 gateway
each_case rfc4754 peer
stop_charon gateway peer

ecc-neon load "$IN/gateway-compressed.key" --name gateway-compressed >/dev/null
ecc-neon handle gateway-compressed --cert "$IN/gateway-compressed.crt" >compressed.pem
add_identity gateway gateway-compressed compressed.pem
add_connection compressed gateway-compressed peer-256 curve448
add_connection eddsa gateway-ed25519 peer-ed25519 ecp256
CASES=$BRAINPOOL_CASES each_case declare_case
CASES="$CASES $BRAINPOOL_CASES"
start_both
each_case rfc7427 gateway
each_case rfc7427 peer
check_tunnel eddsa nist-p256 ed25519 gateway "RFC 8420" ED25519

mark_counters
check "curve448, and a certificate with a compressed point" comes_up compressed gateway
check_output "those ran in the module" "curve448=2 nist-p256=2" served
take_down compressed

ecc-neon remove gateway-256
clear_logs
check_fails "with the key removed, authentication fails" 'initiate failed: establishing' \
	on gateway --initiate --child curve25519 --timeout 120
check "and the log says why" \
	grep "ecc_neon: key 'gateway-256': the key is missing from the kernel" /tmp/gateway/log
adopt gateway-256
check "once the key is back, the running daemon finds it" comes_up curve25519 gateway
take_down curve25519
stop_charon gateway peer

make_conf /tmp/gateway/openssl.cnf allow stderr
add_identity gateway gateway-plain "$IN/gateway-plain.key"
add_identity peer peer-k1 "$IN/peer-k1.key"
add_connection plain gateway-plain peer-256 ecp256
add_connection k1 gateway-256 peer-k1 ecp256
start_both
check "an ordinary PEM key still works" comes_up plain gateway
take_down plain
check "so does a peer on a curve that the module lacks" comes_up k1 peer
check_output "each of the two fallbacks is logged once" 2 grep -c 'falling back' /tmp/gateway/log
stop_charon gateway peer

remove_network
forget_keys
