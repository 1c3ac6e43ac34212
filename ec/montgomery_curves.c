// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The curves of RFC 7748, and M-221 of Aranha, Barreto, Pereira and Ricardini. */
#include "ec/curves.h"

const struct ec_curve ec_montgomery_curves[] = {
	{
		.name = "curve25519", .field = "p25519", .kind = EC_MONTGOMERY,
		.bits = 255, .order_bits = 253, .cofactor = 8,
		.hpke_kem = 0x0020, .hpke_kdf = 1,
		EC_OID("\x2b\x65\x6e"),
		.p = "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed",
		.a = "76d06",
		.gx = "9",
		.gy = "20ae19a1b8a086b4e01edd2c7748d14c923d4d7e6d7c61b229e9c5a27eced3d9",
		.n = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed",
		.root = "70d9120b9f5ff9442d84f723fc03b0813a5e2c2eb482e57d3391fb5500ba81e7",
		.answer = "c369ca7ba9d97890cdc23eb73eafa0cf",
	},
#ifndef ECC_WITHOUT_X448
	{
		.name = "curve448", .field = "p448", .kind = EC_MONTGOMERY,
		.bits = 448, .order_bits = 446, .cofactor = 4,
		.hpke_kem = 0x0021, .hpke_kdf = 3,
		EC_OID("\x2b\x65\x6f"),
		.p = "fffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff"
		     "ffffffffffffffffffffffffffffffffffffffffffffffff",
		.a = "262a6",
		.gx = "5",
		.gy = "7d235d1295f5b1f66c98ab6e58326fcecbae5d34f55545d060f75dc28df3f6ed"
		      "b8027e2346430d211312c4b150677af76fd7223d457b5b1a",
		.n = "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9"
		     "c44edb49aed63690216cc2728dc58f552378c292ab5844f3",
		.root = "25fd818164b6f49288770e90e695b9588c518becad493ef6849b2ee0a3ccb94d"
			"e2980cb4313557bdd471111b68569e02f3a5c4306ce93e8c",
		.answer = "21f7a3f2dd0698c024563e7ba1646962",
	},
#endif
#ifndef ECC_WITHOUT_M221
	{
		.name = "m221", .field = "p221", .kind = EC_MONTGOMERY,
		.bits = 221, .order_bits = 219, .cofactor = 8,
		.hpke_kem = 0xff21, .hpke_kdf = 1,	/* not registered with IANA */
		.p = "1ffffffffffffffffffffffffffffffffffffffffffffffffffffffd",
		.a = "1c93a",
		.gx = "4",
		.gy = "f7acdd2a4939571d1cef14eca37c228e61dbff10707dc6c08c5056d",
		.n = "40000000000000000000000000015a08ed730e8a2f77f005042605b",
		.root = "87c32aa366a8481d5f6bfb55b6eb6531b36c0f40a273d9c4a33a14",
		.answer = "23b9583af87170182014cf54ff05e4f5",
	},
#endif
	{ }
};
