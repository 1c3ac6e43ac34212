# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For the run.sh of each suite that uses the provider.

SHIPPED_CONF=/etc/ecc-neon/openssl.cnf

# Not every board has a clock, and certificates need one.
date -s "@$(($(cat "$IN/now") + 60))" >/dev/null
ip link set lo up

# make_conf FILE FALLBACK LOG: the shipped configuration, with those settings.
make_conf() {
	sed -e "s/^fallback = .*/fallback = $2/" -e "s/^log = .*/log = $3/" "$SHIPPED_CONF" >"$1"
}

# await COMMAND...: until it succeeds, for two minutes at most.
await() {
	local deadline=$(($(date +%s) + 120))
	until "$@" >/dev/null 2>&1; do
		[ "$(date +%s)" -lt $deadline ] || {
			"$@"
			return
		}
		sleep 0.3
	done
}

# as_user UID GID COMMAND...: with no capability, and none of root's keyrings.
as_user() {
	local uid="$1" gid="$2"
	shift 2
	keyctl session - busybox nsenter -S "$uid" -G "$gid" "$@"
}

read_counters() { grep -H . /sys/module/ecc_neon/curves/*/served_"${1:-}"*; }

mark_counters() { read_counters >/tmp/counters; }

# served [BACKEND]: "CURVE=N ..." for the operations since mark_counters.
served() {
	read_counters "${1-}" | awk -F '[/:]' '
		NR == FNR { before[$6 $7] = $8; next }
		{ count[$6] += $8 - before[$6 $7] }
		END { for (curve in count) if (count[curve]) print curve "=" count[curve] }' \
		/tmp/counters - | sort | xargs
}

# tally CURVE...: the same for one operation on each.
tally() { printf '%s\n' "$@" | sort | uniq -c | awk '{ print $2 "=" $1 }' | xargs; }

# adopt NAME [OPTION...]: move $IN/NAME.key into the kernel, and leave the handle NAME.pem.
adopt() {
	local name="$1"
	shift
	ecc-neon load "$IN/$name.key" --name "$name" "$@" >/dev/null &&
		ecc-neon handle "$name" "$@" >"$name.pem"
}

# Drop the keys, so that the module can be unloaded.
forget_keys() {
	awk '$8 ~ /^asymmetri/ && / ecc_neon / { print "0x" $1 }' /proc/keys |
		xargs -rn 1 keyctl invalidate
}
