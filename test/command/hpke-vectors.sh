# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash
#
# The published cases of HPKE.

hpke_vectors=${ECC_NEON_VECTORS-}/hpke.txt

# A line for each case of the base mode: TYPE, and then the fields that are named, in hex.
hpke_cases() {
	awk -v wanted="$*" '
	BEGIN {
		split("0010 nist-p256 0011 nist-p384 0012 nist-p521 0020 curve25519 0021 curve448 " \
		      "0041 ml-kem-768 0042 ml-kem-1024 647a mlkem768-x25519 0050 mlkem768-p256 " \
		      "0051 mlkem1024-p384", words)
		for (i = 1; i in words; i += 2)
			type[words[i]] = words[i + 1]
		count = split(wanted, names)
	}
	$1 == "hpke" && $2 == "mode=00" {
		for (i = 2; i <= NF; i++) {
			split($i, pair, "=")
			field[pair[1]] = pair[2]
		}
		printf "%s", type[field["kem"]]
		for (i = 1; i <= count; i++)
			printf " %s", field[names[i]]
		print ""
	}' "$hpke_vectors"
}
