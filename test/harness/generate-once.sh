#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# generate-once.sh CACHE ARGUMENT...
#
# Stands in for python3 in the tests' builds. The generator's assembly is the
# same for every kernel, so it is kept in CACHE under a hash of its sources, its
# arguments and the build's variables.
set -eu

cache=$1
shift

output=
for word; do
	case $word in */generated/*.S | generated/*.S) output=$word ;; esac
done
case "${output:+assembly} $*" in
"assembly "*"-m gen.generate "*) ;;
*) exec python3 "$@" ;;
esac

key=$({
	cd "$PYTHONPATH"
	sha256sum gen/*.py arch/*/*.py ec/prime_curves.ini
	before=
	for word; do
		case $before in
		--curves) sha256sum <"$word" ;;
		*) test "$word" = "$output" || printf '%s\n' "$word" ;;
		esac
		before=$word
	done
	env | grep '^ECC_NEON_' | grep -Ev '^ECC_NEON_(CACHE|JOBS|TESTS|THOROUGH|VECTORS)=' | sort
} | sha256sum | cut -c -32)

mkdir -p "$cache"
exec 9>"$cache/$key.lock"
flock 9
if [ -f "$cache/$key.S" ]; then
	cp "$cache/$key.S" "$output"
else
	python3 "$@"
	cp "$output" "$cache/$key.draft"
	mv "$cache/$key.draft" "$cache/$key.S"
fi
