# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# For the scripts that run the checks of this folder.  ARCH is arm, arm64 or
# x86_64, COMPILER is gcc or clang, and OPT is -O2 or -Os.

. "$TAP_LIB"

# toolchain ARCH: sets $sysroot, $triplet and $qemu.
toolchain() {
	case $1 in
	arm) triplet=arm-linux-gnueabihf qemu='qemu-arm -cpu cortex-a9' ;;
	arm64) triplet=aarch64-linux-gnu qemu='qemu-aarch64 -cpu cortex-a53' ;;
	x86_64) triplet=x86_64-linux-gnu qemu='qemu-x86_64 -cpu max' ;;
	esac
	"$HARNESS" install qemu-user || exit
	sysroot=$("$HARNESS" sysroot "$1") || exit
}

# build ARCH COMPILER OPT PROGRAM: sets those and $out.
build() {
	local cc

	toolchain "$1"
	cc=$triplet-gcc
	if [ "$2" = clang ]; then
		"$HARNESS" install clang || exit
		cc="clang --target=$triplet -Qunused-arguments"
	fi
	"$HARNESS" install valgrind || exit
	out=$TOP/build/ct/$1-$2$3
	[ "$4" != taint ] || out=$out-taint
	mkdir -p "$out"
	flock "$out" make -s -j"${ECC_NEON_JOBS:-2}" -C "$TOP/test/ct" ARCH="$1" CC="$cc" \
		OPT="$3" O="$out" SYSROOT="$sysroot" TAINT="$([ "$4" != taint ] || echo 1)" \
		EXTRA_CFLAGS='-idirafter /usr/include' "$out/$4" "$out/plugin.so" || exit
}

# labelled LABEL COMMAND...: run a program that prints TAP, as one of several.
labelled() {
	local label="$1"

	shift
	{ "$@" 2>&1 || echo "not ok 0 - ended with status $?"; } |
		awk -v label="$label" '
		/^1\.\.[0-9]/ { ended = 1; next }
		/^(not )?ok [0-9]+ - / { results++; sub(/ [0-9]+ - /, " - " label ", ") }
		{ print }
		END { if (!ended || !results) print "not ok - " label ", has results and a plan" }'
}

# taint COMPILER OPT
taint() {
	build x86_64 "$1" "$2" taint
	echo "# valgrind's reports, the planted ones too, are in $out/valgrind.log"
	labelled "valgrind, $1 $2" \
		valgrind -q --error-limit=no --log-file="$out/valgrind.log" "$out/taint"
}

# The addresses of the divisions and 64-bit multiplies in an arm64 program.  The
# mul64 back end is exempt, by its name: test/guest/cores shows where it is chosen.
variable_time_sites() {
	aarch64-linux-gnu-objdump -d --no-show-raw-insn "$1" | awk '
		/^[0-9a-f]+ </ { ours = $2 !~ /^<(trap|fold_operand|ec_p[0-9]+_mul64_[a-z]+)[.>]/ }
		ours && ($2 ~ /^([su]div|[su]mulh)$/ || $2 ~ /^m(ul|add|sub|neg)$/ && $3 ~ /^x/) {
			print substr($1, 1, length($1) - 1)
		}'
}

# trace ARCH COMPILER OPT
trace() {
	local sites=

	build "$1" "$2" "$3" trace
	[ "$1" != arm64 ] || sites=$(variable_time_sites "$out/trace")
	# shellcheck disable=SC2086 # $qemu has arguments
	ECC_NEON_SITES=$sites labelled "$1 trace, $2 $3" \
		$qemu -L "$sysroot" -plugin "$out/plugin.so" "$out/trace"
}

# Judge the longest SIMD section of each ARMv7 back end on the Cortex-A9 model.
sections() {
	build arm gcc -O2 sections
	"$TOP/bench/armcycles" -L "$sysroot" "$out/sections" >"$out/sections.log" ||
		fail "the cycle model runs"
	awk -v budget=50000 '
	{
		who = $1 " " $2
		cycles = $0
		sub(/.*cycles=/, "", cycles)
		cycles += 0
		if (!(who in slice))
			order[++count] = who
		slice[who] = $3
		if ($4 == "planted")
			planted = cycles > planted ? cycles : planted
		else if (cycles > longest[who]) {
			longest[who] = cycles
			where[who] = $4
		}
	}
	END {
		for (i = 1; i <= count; i++) {
			who = order[i]
			printf "%sok - %s: longest section %d cycles, in %s (slice %d)\n",
			       (longest[who] > budget || !longest[who] ? "not " : ""), who,
			       longest[who], where[who], slice[who]
		}
		printf "%sok - a planted slice is caught\n", (planted > budget ? "" : "not ")
	}' "$out/sections.log"
}

# with_each_compiler COMMAND...: add each COMPILER and OPT to it in turn.
with_each_compiler() {
	local compiler opt

	for compiler in gcc clang; do
		for opt in -O2 -Os; do
			"$@" $compiler $opt
		done
	done
}
