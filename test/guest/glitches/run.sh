# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# What people see of verify_signatures, and of a signature that it withholds.

module=/sys/module/ecc_neon
fault() { echo "$1" >/sys/module/ecc_neon_plant/parameters/fault; }
signs() { ecc-neon sign "$1" run.sh -o "$1.sig" && ecc-neon verify "$1" run.sh --signature "$1.sig"; }

load_module || exit
check_output "the parameter starts off" N cat $module/parameters/verify_signatures
unload_modules

modprobe ecc_neon_plant && insmod "$IN/planted.ko" verify_signatures=1 && wait_for_selftests || exit
check_says "status shows it" 'verify_signatures=1' ecc-neon status
for type in nist-p256 nist-k163 ed25519 rsa2048; do
	ecc-neon load "$IN/$type.pem" --name $type >/dev/null || exit
	check "$type signs with it" signs $type
	rm $type.sig

	fault differ
	check_fails "$type: a signature that fails is an error" 'failed its check' signs $type
	check "and is not written" test ! -e $type.sig
	check_output "and is counted" 1 cat $module/curves/$type/failed_checks
	check_says "and is logged" "ecc_neon: $type: a result failed its check" kernel_log
	fault none
done
check_says "status tells of it" 'ed25519 has withheld results that failed their check: 1' ecc-neon status
check_says "so does doctor" 'hardware: ed25519 has withheld' sh -c 'ecc-neon doctor; true'

# The command has no row for a curve that was added to the module.
mount -t tmpfs none $module/curves && mkdir $module/curves/added || exit
echo 2 >$module/curves/added/failed_checks
check_says "and of an added curve" 'hardware: added has withheld .*: 2' sh -c 'ecc-neon doctor; true'
umount $module/curves || exit

echo 0 >$module/parameters/verify_signatures
fault differ
check "turned off while loaded, it verifies no more" ecc-neon sign nist-p256 run.sh -o last.sig
fault none
keyctl clear @u
