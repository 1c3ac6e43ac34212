# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# Loading and unloading, the parameters, and the kernel's own users of our drivers.

curves=/sys/module/ecc_neon/curves
key=0101010101010101010101010101010101010101010101010101010101010101

served() { cat "$curves/$1"/served_* | awk '{ n += $1 } END { print n }'; }
logged() { kernel_log | grep -q -e "$1"; }
no_driver() { check_lacks "$1" '^driver.*-ecc-neon' cat /proc/crypto; }

# The distinct values of one field of /proc/crypto, over our drivers.
field() {
	awk -v want="$1" '$1 == "driver" { ours = /-ecc-neon/ }
		ours && $1 == want { print $3 }' /proc/crypto | sort -u
}

refused() {
	check_fails "$1" "Invalid argument" modprobe ecc_neon "$2"
	check "the log says why" logged "$3"
	no_driver "nothing is left registered"
}

sign_and_verify() {
	ecc-drive verify ecdsa-nist-p256 "04$(ecc-drive pubkey ecdh-nist-p256 $key)" $key \
		"$(ecc-drive sign ecdsa-nist-p256 $key $key)"
}

test_no_entropy() {
	load_module && modprobe ecc_neon_test
	check "signing does not wait for entropy" sign_and_verify
	check_lacks "and there was still none" 'crng init done' dmesg
}

test_selftests() {
	local name
	if ! kernel_has CRYPTO_SELFTESTS && ! grep -q '^# CONFIG_CRYPTO_MANAGER_DISABLE_TESTS' \
		/harness/config; then
		skip "the kernel's self-tests pass" "they are off"
		return
	fi
	check_output "every driver has passed its self-test" passed field selftest
	for name in nist-p192 nist-p256 nist-p384; do
		check "the self-tests ran on our $name" test "$(served $name)" -gt 0
	done
	if kernel_has CRYPTO_CURVE25519; then
		check "the self-tests ran on our curve25519" test "$(served curve25519)" -gt 100
	fi
	check_output "a curve that nobody used has no tables" 0 cat $curves/nist-p224/table_bytes
}

test_keyctl() {
	local id before
	if ! kernel_has X509_CERTIFICATE_PARSER; then
		skip "keyctl verifies through our driver" "this kernel has no certificates"
		return
	fi
	id=$(keyctl padd asymmetric test @u < "$IN/cert.der")
	before=$(served nist-p256)
	check "keyctl accepts OpenSSL's signature" \
		keyctl pkey_verify "$id" 0 "$IN/digest" "$IN/signature" enc=x962 hash=sha256
	check_output "that raised our counter" $((before + 1)) served nist-p256
	check_fails "keyctl refuses it for another digest" "rejected" \
		keyctl pkey_verify "$id" 0 "$IN/other" "$IN/signature" enc=x962 hash=sha256
	keyctl unlink "$id" @u > /dev/null
}

test_default_load() {
	check "ecc_neon loads" load_module
	modprobe ecc_neon_test
	test_selftests
	check_output "the default priority is 250" 250 field priority
	check_output "ECDH is ours" ecdh-nist-p256-ecc-neon ecc-drive driver ecdh-nist-p256
	check "the common names sign and verify" sign_and_verify
	check_equal "only root can read the counters" 400 \
		"$(find $curves -type f ! -name backend_times -exec stat -c %a {} + | sort -u)"
	check_equal "or time the back ends" 600 "$(stat -c %a $curves/*/backend_times | sort -u)"
	kernel_has CRYPTO_GCM || check "the log says why HPKE is missing" logged "no hpke-.*GCM"
	test_keyctl
	check "ecc_neon unloads" unload_modules
	no_driver "and leaves no driver"
}

test_low_priority() {
	load_module priority=50 && modprobe ecc_neon_test && modprobe ecdh_generic
	wait_for_selftests
	check_output "priority=50 is taken" 50 field priority
	check_output "it leaves ECDH to the generic driver" ecdh-nist-p256-generic \
		ecc-drive driver ecdh-nist-p256
	if kernel_has CRYPTO_ECDSA; then
		modprobe ecdsa_generic 2>/dev/null
		wait_for_selftests
		check_says "and ECDSA too" generic ecc-drive driver ecdsa-nist-p256
	fi
	check "we still sign by our driver's name" ecc-drive sign ecdsa-nist-p256-ecc-neon $key $key
	unload_modules
}

# The drivers before the one named are registered, and their self-tests are running.
test_unwinding() {
	modprobe ecc_neon_test "occupy=$1"
	wait_for_selftests
	check_fails "a name that is taken fails the load" "busy" modprobe ecc_neon
	check "the log names it" logged "cannot register $1"
	unload_modules
	no_driver "no driver is left"
}

test_autoload() {
	local name
	for name in m221 ecdsa-nist-p224 ecdh-brainpool-p256 ed25519; do
		modprobe ecc_neon_test
		check "asking for $name loads the module" ecc-drive driver $name
		unload_modules
	done
}

case $VARIANT in
no-entropy) test_no_entropy ;;
*)
	refused "an unknown back end fails the load" backend=neon 'unknown backend "neon"'
	refused "so does a negative priority" priority=-1 "priority must not be negative"
	test_default_load
	test_low_priority
	test_unwinding ecdsa-nist-p384-ecc-neon
	test_unwinding ed25519-ecc-neon
	! kernel_has CRYPTO_GCM || test_unwinding hpke-mlkem768-p256-ecc-neon
	test_autoload
	;;
esac
