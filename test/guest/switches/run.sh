# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The smallest build: what is left works, and what is gone says so.

load_module || exit

check_equal "four curves are left" "curve25519 nist-p256 nist-p384 nist-p521" \
	"$(cd /sys/module/ecc_neon/curves && echo *)"
symbols() { grep '\[ecc_neon\]' /proc/kallsyms | awk '{ print tolower($3) }'; }
check_says "their generated code is there" ec_p256_neon_dbl symbols
check_lacks "and no code of the other families" 'p448|p221|_f[0-9]{3}_|clmul|binary|mqv|hpke|seal' symbols
check_lacks "nor of Ed25519, Brainpool, RSA and ML-KEM" 'eddsa|ed25519|brainpool|rsa|pkcs1|mlkem|hybrid' symbols

ecc-neon selftest >report
check_equal "selftest passes" 0 $?
check_output "on ECDH and ECDSA of each curve" 7 grep -c ': right' report
check_output "and skips the others" $(($(wc -l <"$IN/curves") - 4)) \
	grep -c 'not in this build of the module' report
check_fails "unless asked for one" 'not in this build' ecc-neon selftest --curve K-283
check "doctor finds no fault" ecc-neon doctor
check "bench leaves them out" ecc-neon bench --seconds 0.001

for curve in nist-b283 nist-p192 nist-p224 brainpool-p256 m221 ed25519; do
	check_fails "no key on $curve" "this build of the module has no $curve" \
		ecc-neon genkey gone --curve $curve
done
check_fails "nor from an X448 file" 'has no curve448' ecc-neon load "$IN/x448.pem" --name gone
check_fails "no key to decrypt with" 'ECC_NEON_HPKE=n' ecc-neon genkey gone --use decrypt
check_fails "no encryption" 'ECC_NEON_HPKE=n' \
	ecc-neon encrypt --pubkey "$IN/p256.pub" run.sh --out sealed
check_silent "and nothing is left behind" ecc-neon list --names

# shellcheck source=test/guest/kunit/run.sh
. kunit/run.sh
