#!/bin/bash
# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#
# What the build says of its switches and of the kernel's options, and that the
# fragments of config/ give every feature.  test/guest/switches builds with them.

# shellcheck source=test/harness/guest/tap.sh
. "$TAP_LIB"
"$HARNESS" install bison flex gcc-aarch64-linux-gnu gcc-arm-linux-gnueabihf || exit

work=$(mktemp -d) || exit
trap 'rm -rf "$work"' EXIT
mkdir "$work/tree"
grep -v '^#' "$TOP/packaging/module-sources" | (cd "$TOP" && xargs cp -R -t "$work/tree") || exit

kdir=$("$HARNESS" kdir -k arm64-6.12) || exit
kbuild() { make -s -C "${kdir#KDIR=}" M="$work/tree" "$@"; }

check_fails "a switch refuses other values by name" 'ECC_NEON_X448 must be y or n, not "0"' \
	kbuild ECC_NEON_X448=0 modules
check_fails "and an empty one" 'ECC_NEON_HPKE must be y or n' kbuild ECC_NEON_HPKE= modules
check_fails "Kbuild stops when a needed option is off" 'lacks CONFIG_CRYPTO;' \
	kbuild CONFIG_CRYPTO= modules
check_output "it names an optional one, and goes on" \
	"ecc_neon: no HPKE: the kernel lacks CONFIG_CRYPTO_GCM" \
	tap_merged kbuild CONFIG_CRYPTO_GCM= ec/curves.o
check_says "Ed25519 needs its hash" 'no Ed25519: the kernel lacks CONFIG_CRYPTO_SHA512' \
	kbuild CONFIG_CRYPTO_SHA512= ec/curves.o
check_lacks "unless it is left out" Ed25519 \
	kbuild CONFIG_CRYPTO_SHA512= ECC_NEON_ED25519=n ec/curves.o
check "it generates assembly in the tree" kbuild generated/clmul.o
mkdir "$work/tree/test" && cp -R "$TOP/test/user" "$work/tree/test"
check_equal "which a build for user space leaves alone" "$work/user/generated/clmul.S" \
	"$(make -n -f "$work/tree/test/user/core.mk" O="$work/user" "$work/user/generated/clmul.o" |
		sed -n 's/.* -c -o [^ ]* //p')"
check "cleaning needs no configuration" kbuild clean
check "and removes the generator's output" test ! -e "$work/tree/generated"

# Like a vendor's Zynq configuration: no kernel NEON, crypto or keys.
grep -Ev 'KERNEL_MODE_NEON|CRYPTO|KEY|X509' "$TOP/test/zynq.config" >"$work/vendor.cfg"

# configure ARCH FRAGMENT...: a real configuration of the kernel in $source.
configure() {
	arch=$1
	shift
	cat "$@" >"$work/wanted"
	make -s -C "$source" O="$out" ARCH="$arch" KCONFIG_ALLCONFIG="$work/wanted" allnoconfig \
		CROSS_COMPILE="$([ "$arch" = arm ] && echo arm-linux-gnueabihf- ||
				 echo aarch64-linux-gnu-)" >/dev/null 2>"$work/errors" ||
		fail "configuring Linux $series" "$(cat "$work/errors")"
}

# What Kbuild says of that configuration, with no kernel to build first.
# shellcheck disable=SC2120 # the checks pass it switches
report() {
	make -s -f - src="$TOP" srctree="$source" "$@" 2>&1 <<-EOF
		include $out/.config $TOP/config/switches.mk $TOP/compat/probes.mk
		include $TOP/sources.mk $TOP/config/options.mk
		all: ; @:
	EOF
}

# The lines of the fragments that did not reach the configuration.
lost() { grep -h ^CONFIG_ "$@" | sort -u | comm -23 - <(sort "$out/.config"); }

# with OPTION...: a fragment that turns these on.
with() { printf 'CONFIG_%s=y\n' "$@" >"$work/with.cfg" && echo "$work/with.cfg"; }

fragment=$TOP/config/ecc_neon.cfg
for series in 7.3 ${ECC_NEON_THOROUGH:+6.12 6.1}; do
	source=$("$HARNESS" source "$series") || exit
	out=$TOP/build/options/$series

	configure arm "$work/vendor.cfg" "$(with CRYPTO)"
	check_fails "$series: the build stops if nothing could use the module" \
		'lacks CONFIG_CRYPTO_ECDH, CONFIG_CRYPTO_ECDSA and' report

	configure arm "$work/vendor.cfg" "$(with CRYPTO CRYPTO_ECDH)"
	check "$series: key agreement alone is enough" report
	for cost in 'NEON: .*KERNEL_MODE_NEON' 'keyring: .*ASYMMETRIC_KEY_TYPE' \
		'provisioning: .*ENCRYPTED_KEYS' 'HPKE: .*CRYPTO_GCM' 'sealed.*CHACHA20POLY1305' \
		'no RSA: .*ASYMMETRIC_KEY_TYPE' 'OAEP.*CRYPTO_SHA512' 'sockets.*USER_API_HASH' \
		'no ML-KEM.*ASYMMETRIC_KEY_TYPE' 'HPKE with ChaCha.*CHACHA20POLY1305'; do
		check_equal "$series: and the build names $cost" 1 "$(report | grep -c "$cost")"
	done
	check_lacks "$series: but not what a dropped family needs" 'HPKE|RSA|OAEP|KEM|sealed|sockets' \
		report ECC_NEON_RSA=n ECC_NEON_MLKEM=n ECC_NEON_HPKE=n ECC_NEON_SEAL=n ECC_NEON_SOCKETS=n

	configure arm "$work/vendor.cfg" "$fragment"
	check_silent "$series: each line of the fragment takes effect" lost "$fragment"
	check_silent "$series: and then no feature is missing" report

	set -- "$fragment" "$TOP/config/caam.cfg" "$TOP/config/tpm.cfg"
	configure arm64 "$(with ARCH_NXP ARCH_MXC SYSFS)" "$@"
	check_silent "$series: on i.MX8M too, with those for the CAAM and a TPM" lost "$@"
	check_silent "$series: where no feature is missing either" report
done
