# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The traces reach the host through the plugin, and check.sh judges them.

CURVES=/sys/module/ecc_neon/curves
SAMPLE="nist-p256 nist-k163 curve25519 ed25519 rsa2048 mlkem768-p256"

# chosen TYPE...: those that match ECC_NEON_CURVE.
chosen() {
	local pattern type
	pattern=$(cat pattern)
	for type; do
		# shellcheck disable=SC2254
		case $type in ${pattern:-*}) echo "$type" ;; esac
	done
}

# counters TYPE...: a line for each level, which ends with the chosen one.
counters() {
	local type level backend count
	for type; do
		read -r backend <"$CURVES/$type/backend"
		for level in generic scalar simd; do
			read -r count <"$CURVES/$type/served_$level"
			echo "$type $level $count $backend"
		done
	done
}

# Tables, self-tests and the kernel's modules for ciphers come with the first use.
warm_up() { operations - 1 "$@" && symbols </proc/kallsyms; }

# trace NAME SECRETS TYPE...
trace() {
	local name="$1" secrets="$2"
	shift 2
	counters "$@" >"$OUT/$name.before"
	check "$name: every operation works" operations "$name" "$secrets" "$@"
	counters "$@" >"$OUT/$name.after"
}

# trace_backend LEVEL SECRETS TYPE...: with no type, all of them.
trace_backend() {
	local level="$1" secrets="$2" types
	shift 2
	BACKEND=$level load_module && modprobe ecc_neon_heap || exit
	# shellcheck disable=SC2046,SC2048,SC2086
	types=$(chosen ${*:-$(ls $CURVES)})
	# shellcheck disable=SC2086
	if [ -n "$types" ]; then
		warm_up $types || exit
		trace "$level" "$secrets" $types
	fi
	unload_modules || exit
}

cd "$IN" || exit
keyctl link @u @s
keyctl add user master "$(head -c 16 /dev/urandom | xxd -p)" @u >/dev/null

# shellcheck disable=SC2086
if [ -n "${ECC_NEON_THOROUGH-}" ]; then
	trace_backend auto 3
	trace_backend scalar 2 nist-p256 curve25519 ed25519
	trace_backend generic 2 $SAMPLE
else
	trace_backend auto 2 $SAMPLE
fi

modprobe -a ecc_neon_plant ecc_neon_heap && insmod planted.ko && warm_up ed25519 || exit
for fault in none branch index; do
	echo $fault >/sys/module/ecc_neon_plant/parameters/fault
	trace planted-$fault 2 ed25519
done
