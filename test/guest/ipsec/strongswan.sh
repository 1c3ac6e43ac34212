# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Two network namespaces joined by veth, and a charon for each. The gateway has
# the guest's first namespace; the peer is plain strongSwan.

GATEWAY=192.0.2.1 GATEWAY_INSIDE=10.1.0.1
PEER=192.0.2.2 PEER_INSIDE=10.2.0.1
CHARON=/usr/lib/ipsec/charon SWANCTL=/usr/sbin/swanctl

make_network() {
	modprobe -a veth xfrm_user esp4
	mkdir -p /var
	[ -e /var/run ] || ln -s /run /var/run
	/bin/ip netns add peer
	/bin/ip -batch - <<-EOF
		link add wan type veth peer name wan netns peer
		address add $GATEWAY/24 dev wan
		address add $GATEWAY_INSIDE/32 dev lo
		link set wan up
	EOF
	/bin/ip -n peer -batch - <<-EOF
		address add $PEER/24 dev wan
		address add $PEER_INSIDE/32 dev lo
		link set lo up
		link set wan up
	EOF
}

remove_network() {
	/bin/ip link delete wan
	/bin/ip address delete $GATEWAY_INSIDE/32 dev lo
	/bin/ip netns delete peer
}

# make_side SIDE: its files go in /tmp/SIDE.
make_side() {
	rm -rf "/tmp/$1"
	mkdir -p "/tmp/$1/private" "/tmp/$1/x509" "/tmp/$1/x509ca"
	[ ! -e "$IN/root.crt" ] || cp "$IN/root.crt" "/tmp/$1/x509ca"
	: >"/tmp/$1/swanctl.conf"
}

# add_identity SIDE NAME KEY-FILE
add_identity() {
	cp "$IN/$2.crt" "/tmp/$1/x509"
	cp "$3" "/tmp/$1/private"
}

# connection NAME LOCAL-ID REMOTE-ID GROUP LOCAL REMOTE LOCAL-TS REMOTE-TS
connection() {
	cat <<-EOF
		connections {
		  $1 {
		    version = 2
		    mobike = no
		    rekey_time = 0
		    local_addrs = $5
		    remote_addrs = $6
		    proposals = aes128-sha256-$4
		    local {
		      id = $2.example
		    }
		    remote {
		      id = $3.example
		    }
		    children {
		      $1 {
		        local_ts = $7
		        remote_ts = $8
		        esp_proposals = aes128gcm16-$4
		      }
		    }
		  }
		}
	EOF
}

peer_connection() {
	connection "$1" "$3" "$2" "$4" $PEER $GATEWAY $PEER_INSIDE $GATEWAY_INSIDE \
		>>/tmp/peer/swanctl.conf
}

# add_connection NAME GATEWAY-ID PEER-ID GROUP
add_connection() {
	connection "$@" $GATEWAY $PEER $GATEWAY_INSIDE $PEER_INSIDE >>/tmp/gateway/swanctl.conf
	peer_connection "$@"
}

# on SIDE COMMAND OPTION...: swanctl, in the same environment as that side's daemon.
on() {
	local side="$1"
	shift
	STRONGSWAN_CONF=/tmp/$side/strongswan.conf OPENSSL_CONF=/tmp/$side/openssl.cnf \
		SWANCTL_DIR=/tmp/$side "$SWANCTL" "$@" --uri "unix:///tmp/$side/vici"
}

# start_charon SIDE [SETTING...]: its log, and the provider's, is /tmp/SIDE/log.
start_charon() {
	local side="$1" enter=
	shift
	cat >"/tmp/$side/strongswan.conf" <<-EOF
		include /etc/strongswan.conf
		swanctl {
		  load = pem pkcs1 pkcs8 x509 openssl
		}
		charon {
		  retransmit_timeout = 20
		  half_open_timeout = 300
		  $(printf '%s\n' "$@")
		  plugins {
		    vici {
		      socket = unix:///tmp/$side/vici
		    }
		  }
		  filelog {
		    stderr {
		      default = ${LOG_LEVEL:-1}
		      flush_line = yes
		    }
		  }
		}
	EOF
	[ "$side" = gateway ] || enter="/bin/ip netns exec peer"
	rm -f "/tmp/$side/vici"
	: >"/tmp/$side/log"
	# The PID file's path is fixed, hence a /run for each.
	STRONGSWAN_CONF=/tmp/$side/strongswan.conf OPENSSL_CONF=/tmp/$side/openssl.cnf \
		$enter unshare -m sh -c "mount -t tmpfs run /run && exec $CHARON" \
		>>"/tmp/$side/log" 2>&1 &
	echo $! >"/tmp/$side/pid"
	await test -S "/tmp/$side/vici"
	on "$side" --load-all >"/tmp/$side/loaded" 2>&1 ||
		fail "the $side starts" "$(cat "/tmp/$side/loaded" "/tmp/$side/log")"
}

stop_charon() {
	local side pid
	for side; do
		pid=$(cat "/tmp/$side/pid")
		kill "$pid"
		wait "$pid" || fail "the $side stops cleanly" "$(tail "/tmp/$side/log")"
	done
}

ping_peer() { ping -c 1 -W 20 -I $GATEWAY_INSIDE $PEER_INSIDE; }

spis() { /bin/ip xfrm state | awk '$2 == "esp" { print $4 }'; }

# A ping gets its answer, and ESP carried both ways.
tunnel_carries() {
	ping_peer && /bin/ip -s xfrm state >/tmp/states && cat /tmp/states &&
		[ "$(grep -Ec '^\s*[1-9][0-9]*\(bytes\), [1-9][0-9]*\(packets\)' /tmp/states)" -ge 2 ]
}
