// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The binary curves of SP 800-186 and FIPS 186-4, and four more of SEC 2. */
#include "ec/curves.h"

const struct ec_curve ec_binary_curves[] = {
	{
		.name = "nist-k163", .field = "f163", .kind = EC_BINARY,
		.bits = 163, .order_bits = 163, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x01"),
		.p = "800000000000000000000000000000000000000c9",
		.a = "1",
		.b = "1",
		.gx = "2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8",
		.gy = "289070fb05d38ff58321f2e800536d538ccdaa3d9",
		.n = "4000000000000000000020108a2e0cc0d99f8a5ef",
		.answer = "f6dd68901ac0d08a9e80e68dd52fd709",
	},
	{
		.name = "nist-k233", .field = "f233", .kind = EC_BINARY,
		.bits = 233, .order_bits = 232, .cofactor = 4,
		EC_OID("\x2b\x81\x04\x00\x1a"),
		.p = "20000000000000000000000000000000000000004000000000000000001",
		.a = "0",
		.b = "1",
		.gx = "17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126",
		.gy = "1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3",
		.n = "8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf",
		.answer = "7a13b055ec05dd45add9045633ddc5d0",
	},
	{
		.name = "nist-k283", .field = "f283", .kind = EC_BINARY,
		.bits = 283, .order_bits = 281, .cofactor = 4,
		EC_OID("\x2b\x81\x04\x00\x10"),
		.p = "800000000000000000000000000000000000000000000000000000000000000000010a1",
		.a = "0",
		.b = "1",
		.gx = "503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836",
		.gy = "1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259",
		.n = "1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61",
		.answer = "94c4b9eb99f424b76c49a96ca1e0c584",
	},
	{
		.name = "nist-k409", .field = "f409", .kind = EC_BINARY,
		.bits = 409, .order_bits = 407, .cofactor = 4,
		EC_OID("\x2b\x81\x04\x00\x24"),
		.p = "200000000000000000000000000000000000000000000000000000000000000000000000"
		     "0000000008000000000000000000001",
		.a = "0",
		.b = "1",
		.gx = "60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5"
		      "aaaa62ee222eb1b35540cfe9023746",
		.gy = "1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e"
		      "9c55215aa9ca27a5863ec48d8e0286b",
		.n = "7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec455"
		     "7d5ed3e3e7ca5b4b5c83b8e01e5fcf",
		.answer = "59588efc7cf82d689d8f5ea8fc56e790",
	},
	{
		.name = "nist-k571", .field = "f571", .kind = EC_BINARY,
		.bits = 571, .order_bits = 570, .cofactor = 4,
		EC_OID("\x2b\x81\x04\x00\x26"),
		.p = "800000000000000000000000000000000000000000000000000000000000000000000000"
		     "00000000000000000000000000000000000000000000000000000000000000000000425",
		.a = "0",
		.b = "1",
		.gx = "26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca4437095849"
		      "3b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972",
		.gy = "349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0a"
		      "c44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3",
		.n = "200000000000000000000000000000000000000000000000000000000000000000000001"
		     "31850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
		.answer = "e2ce089d23da438fea413774fce665b5",
	},
	{
		.name = "nist-b163", .field = "f163", .kind = EC_BINARY,
		.bits = 163, .order_bits = 163, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x0f"),
		.p = "800000000000000000000000000000000000000c9",
		.a = "1",
		.b = "20a601907b8c953ca1481eb10512f78744a3205fd",
		.gx = "3f0eba16286a2d57ea0991168d4994637e8343e36",
		.gy = "d51fbc6c71a0094fa2cdd545b11c5c0c797324f1",
		.n = "40000000000000000000292fe77e70c12a4234c33",
		.answer = "33dc9e72fac53211af2ce9a114221ed3",
	},
	{
		.name = "nist-b233", .field = "f233", .kind = EC_BINARY,
		.bits = 233, .order_bits = 233, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x1b"),
		.p = "20000000000000000000000000000000000000004000000000000000001",
		.a = "1",
		.b = "66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad",
		.gx = "fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b",
		.gy = "1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052",
		.n = "1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7",
		.answer = "6c133eb21583910fc1890a360a49dc54",
	},
	{
		.name = "nist-b283", .field = "f283", .kind = EC_BINARY,
		.bits = 283, .order_bits = 282, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x11"),
		.p = "800000000000000000000000000000000000000000000000000000000000000000010a1",
		.a = "1",
		.b = "27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5",
		.gx = "5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053",
		.gy = "3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4",
		.n = "3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307",
		.answer = "f4d2ff6468aa22bb03a3c22798a1d38f",
	},
	{
		.name = "nist-b409", .field = "f409", .kind = EC_BINARY,
		.bits = 409, .order_bits = 409, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x25"),
		.p = "200000000000000000000000000000000000000000000000000000000000000000000000"
		     "0000000008000000000000000000001",
		.a = "1",
		.b = "21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761fa99d6ac27c8a9a197b272"
		     "822f6cd57a55aa4f50ae317b13545f",
		.gx = "15d4860d088ddb3496b0c6064756260441cde4af1771d4db01ffe5b34e59703dc255a868"
		      "a1180515603aeab60794e54bb7996a7",
		.gy = "61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158aa4f5488d08f38514f1fdf"
		      "4b4f40d2181b3681c364ba0273c706",
		.n = "10000000000000000000000000000000000000000000000000001e2aad6a612f33307be5"
		     "fa47c3c9e052f838164cd37d9a21173",
		.answer = "3b2cc1bd2c49a9d7f5b30990b4943143",
	},
	{
		.name = "nist-b571", .field = "f571", .kind = EC_BINARY,
		.bits = 571, .order_bits = 570, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x27"),
		.p = "800000000000000000000000000000000000000000000000000000000000000000000000"
		     "00000000000000000000000000000000000000000000000000000000000000000000425",
		.a = "1",
		.b = "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd8"
		     "efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
		.gx = "303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950f"
		      "4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19",
		.gy = "37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43b"
		      "ab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b",
		.n = "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffe"
		     "661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
		.answer = "022cd68e3da2862c276844cc11a15b02",
	},
	{
		.name = "sect163r1", .field = "f163", .kind = EC_BINARY,
		.bits = 163, .order_bits = 162, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x02"),
		.p = "800000000000000000000000000000000000000c9",
		.a = "7b6882caaefa84f9554ff8428bd88e246d2782ae2",
		.b = "713612dcddcb40aab946bda29ca91f73af958afd9",
		.gx = "369979697ab43897789566789567f787a7876a654",
		.gy = "435edb42efafb2989d51fefce3c80988f41ff883",
		.n = "3ffffffffffffffffffff48aab689c29ca710279b",
		.answer = "4dc23fe1d921ef9c741f465857d07a45",
	},
	{
		.name = "sect193r1", .field = "f193", .kind = EC_BINARY,
		.bits = 193, .order_bits = 193, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x18"),
		.p = "2000000000000000000000000000000000000000000008001",
		.a = "17858feb7a98975169e171f77b4087de098ac8a911df7b01",
		.b = "fdfb49bfe6c3a89facadaa7a1e5bbc7cc1c2e5d831478814",
		.gx = "1f481bc5f0ff84a74ad6cdf6fdef4bf6179625372d8c0c5e1",
		.gy = "25e399f2903712ccf3ea9e3a1ad17fb0b3201b6af7ce1b05",
		.n = "1000000000000000000000000c7f34a778f443acc920eba49",
		.answer = "8099e30500be92177e142b325a85fb83",
	},
	{
		.name = "sect193r2", .field = "f193", .kind = EC_BINARY,
		.bits = 193, .order_bits = 193, .cofactor = 2,
		EC_OID("\x2b\x81\x04\x00\x19"),
		.p = "2000000000000000000000000000000000000000000008001",
		.a = "163f35a5137c2ce3ea6ed8667190b0bc43ecd69977702709b",
		.b = "c9bb9e8927d4d64c377e2ab2856a5b16e3efb7f61d4316ae",
		.gx = "d9b67d192e0367c803f39e1a7e82ca14a651350aae617e8f",
		.gy = "1ce94335607c304ac29e7defbd9ca01f596f927224cdecf6c",
		.n = "10000000000000000000000015aab561b005413ccd4ee99d5",
		.answer = "d9fa02b139ca1c08f6697efeb1fc26b9",
	},
	{
		.name = "sect239k1", .field = "f239", .kind = EC_BINARY,
		.bits = 239, .order_bits = 238, .cofactor = 4,
		EC_OID("\x2b\x81\x04\x00\x03"),
		.p = "800000000000000000004000000000000000000000000000000000000001",
		.a = "0",
		.b = "1",
		.gx = "29a0b6a887a983e9730988a68727a8b2d126c44cc2cc7b2a6555193035dc",
		.gy = "76310804f12e549bdb011c103089e73510acb275fc312a5dc6b76553f0ca",
		.n = "2000000000000000000000000000005a79fec67cb6e91f1c1da800e478a5",
		.answer = "623fa9ea28d3abc2899f5029280338f3",
	},
	{ }
};
