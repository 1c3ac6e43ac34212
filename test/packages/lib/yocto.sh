# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Stands in for BitBake: reads the plain values and the shell tasks of $recipe.
# Its ${NAME} means the same to the shell.

RECIPES=$TOP/packaging/meta-ecc-neon/recipes-crypto/ecc-neon
recipe=

# value NAME: what the recipe assigns or adds to it.
value() {
	eval "echo \"$(sed -e ':a' -e '/\\$/{N;s/\\\n//;ba' -e '}' "$RECIPES/$recipe" |
		sed -n "s/^$1 [?:+]*= \"\(.*\)\"\$/\1/p")\""
}

# task NAME: run the recipe's function of that name.
task() {
	local body
	body=$(sed -n "/^$1() {\$/,/^}\$/p" "$RECIPES/$recipe" | sed '1d;$d')
	eval "${body:-echo "$recipe has no $1"; false}"
}

# The arguments for the default PACKAGECONFIG.
packageconfig() {
	local feature
	for feature in $(value PACKAGECONFIG); do
		value "PACKAGECONFIG\\[$feature\\]" | cut -d , -f 1
	done | xargs
}

# unpack DIRECTORY: copy only the paths that the recipe names.
unpack() {
	mkdir "$1"
	# shellcheck disable=SC2046 # the words are the paths
	tar -cC "$WORK/source" $(value ECC_NEON_SOURCES) | tar -xC "$1"
}

# shellcheck disable=SC2046 # the words are the arguments
oe_runmake() { make "$JOBS" $(value EXTRA_OEMAKE) "$@"; }
