// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* ed25519-test WAY: signatures and verdicts in one front end must be those of libcrypto. */
#include "ways.h"

#include <openssl/evp.h>

#define QUICK_VECTORS	8

static const char *subject;
static uint8_t text[MAX_OFFERED];
static BIGNUM *p, *n;

/* How often the two agreed to accept, and to refuse. */
static unsigned int accepted, refused;

static struct text text_of(size_t len)
{
	return (struct text){ text, len };
}

static struct bytes their_signature(struct bytes seed, struct text message)
{
	return oracle_ed25519_sign(seed, message.data, message.len);
}

static int must_open(uint8_t kind, struct bytes raw)
{
	int key = way->open(kind, raw);

	if (key < 0)
		errx(1, "%s: a key is refused: %s", subject, strerror(-key));
	return key;
}

static void check_pair(struct bytes seed, struct bytes pub, struct text message,
		       struct bytes want)
{
	int signer = must_open(ECC_NEON_KIND_PRIVATE, seed);
	int verifier = must_open(ECC_NEON_KIND_PUBLIC, pub);
	struct bytes sig = bytes_filled(0, SIG_LEN);

	CHECK_IS(way->sign(signer, sig.b, message), 0);
	if (!CHECK(bytes_equal(sig, want))) {
		printf("# %zu bytes\n", message.len);
		show("seed", seed);
	}
	CHECK_IS(way->verify(random_below(2) ? signer : verifier, want, message), 0);
	CHECK_IS(way->verify(verifier, flip_bit(want, random_below(8 * KEY_LEN)), message),
		 -EKEYREJECTED);
	way->close(signer);
	way->close(verifier);
}

static void check_seed(struct bytes seed, struct text message)
{
	check_pair(seed, oracle_ed25519_public(seed), message, their_signature(seed, message));
}

static void test_random(void)
{
	/* Round the ends of each hash's blocks, of a socket's own buffer and of an update. */
	static const size_t lens[] = { 0, 1, 47, 48, 79, 80, 256, 512, 513, 578, 579, 1024, 1025 };
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(lens); i++)
		check_seed(random_bytes(KEY_LEN), text_of(lens[i]));
	for (i = 0; i < (thorough ? 100 : 2); i++)
		check_seed(random_bytes(KEY_LEN), (struct text){ text + i, random_below(5000) });
	check_seed(bytes_filled(0, KEY_LEN), text_of(3));
	check_seed(bytes_filled(0xff, KEY_LEN), text_of(3));
	report(subject, "signatures are libcrypto's");
}

static void test_long(void)
{
	static const size_t lens[] = { 60000, ECC_NEON_MAX_SIGNED_LEN };
	struct bytes seed = random_bytes(KEY_LEN), sig = bytes_filled(0, SIG_LEN), want;
	int key = must_open(ECC_NEON_KIND_PRIVATE, seed);
	size_t i, len;

	for (i = 0; i < ARRAY_SIZE(lens); i++) {
		want = their_signature(seed, text_of(lens[i]));
		CHECK_IS(way->sign(key, sig.b, text_of(lens[i])), 0);
		CHECK(bytes_equal(sig, want));
		CHECK_IS(way->verify(key, want, text_of(lens[i])), 0);
		text[lens[i] - 1] ^= 1;
		CHECK_IS(way->verify(key, want, text_of(lens[i])), -EKEYREJECTED);
	}

	/* A length that was cut to 8 or 16 bits would pass these. */
	CHECK_IS(way->verify(key, their_signature(seed, text_of(5)), text_of(256 + 5)),
		 -EKEYREJECTED);
	for (len = ECC_NEON_MAX_SIGNED_LEN + 1; len <= MAX_OFFERED; len += 299) {
		want = their_signature(seed, text_of(len & 0xffff));
		CHECK_IS(way->sign(key, sig.b, text_of(len)), way->too_long);
		CHECK_IS(way->verify(key, want, text_of(len)), way->too_long);
		CHECK_IS(way->verify(key, want, text_of(len & 0xffff)), 0);
	}
	way->close(key);
	report(subject, "messages of up to 65535 bytes count in full, and longer ones are refused");
}

static void test_refusals(void)
{
	struct bytes seed = random_bytes(KEY_LEN), sig = their_signature(seed, text_of(9));
	int key = must_open(ECC_NEON_KIND_PUBLIC, oracle_ed25519_public(seed));
	size_t len;

	for (len = KEY_LEN - 1; len <= KEY_LEN + 1; len += 2) {
		CHECK_IS(way->open(ECC_NEON_KIND_PRIVATE, random_bytes(len)), -EINVAL);
		CHECK_IS(way->open(ECC_NEON_KIND_PUBLIC, bytes_filled(0, len)), -EINVAL);
	}
	/* Other libraries keep a private key so, and some sign with the public half that they get. */
	CHECK_IS(way->open(ECC_NEON_KIND_PRIVATE, bytes_join(seed, oracle_ed25519_public(seed))), -EINVAL);

	CHECK_IS(way->verify(key, nothing, text_of(9)), -EINVAL);
	CHECK_IS(way->verify(key, bytes_part(sig, 0, SIG_LEN - 1), text_of(9)), -EINVAL);
	CHECK_IS(way->verify(key, bytes_join(sig, bytes_filled(0, 1)), text_of(9)), -EINVAL);
	CHECK_IS(way->sign(key, sig.b, text_of(9)), way->not_private);
	way->close(key);
	report(subject, "wrong lengths are refused, and so is signing with a public key");
}

static struct bytes field(const char *line, const char *name)
{
	const char *at = strstr(line, name);
	struct bytes value = nothing;

	MUST(at);
	for (at += strlen(name); *at > ' '; at += 2)
		MUST(value.len < sizeof(value.b) && sscanf(at, "%2hhx", &value.b[value.len++]) == 1);
	return value;
}

static void test_vectors(void)
{
	bool all = thorough || !strcmp(subject, "task");
	unsigned int cases = 0;
	char *line = NULL, path[4096];
	struct bytes message;
	size_t size = 0;
	FILE *file;

	snprintf(path, sizeof(path), "%s/ed25519.txt", getenv("ECC_NEON_VECTORS") ?: "");
	file = fopen(path, "r");
	if (!file) {
		report_skip(subject, "ed25519.txt", "it is not in $ECC_NEON_VECTORS");
		return;
	}
	while ((all || cases < QUICK_VECTORS) && getline(&line, &size, file) > 0) {
		if (line[0] == '#')
			continue;
		message = field(line, " message=");
		check_pair(field(line, " seed="), field(line, " public="),
			   (struct text){ message.b, message.len }, field(line, " signature="));
		cases++;
	}
	free(line);
	fclose(file);
	snprintf(path, sizeof(path), "%s %u cases of ed25519.txt", all ? "all" : "the first", cases);
	report(subject, path);
}

static BIGNUM *decoded(struct bytes a)
{
	BIGNUM *number = BN_lebin2bn(a.b, a.len, NULL);

	MUST(number);
	return number;
}

/* This frees @number. */
static struct bytes encoded(BIGNUM *number)
{
	struct bytes a = bytes_filled(0, KEY_LEN);

	MUST(BN_bn2lebinpad(number, a.b, a.len) == KEY_LEN);
	BN_free(number);
	return a;
}

static struct bytes plus(const BIGNUM *base, int offset)
{
	BIGNUM *sum = BN_dup(base);

	MUST(offset < 0 ? BN_sub_word(sum, -offset) : BN_add_word(sum, offset));
	return encoded(sum);
}

static struct bytes other_sign(struct bytes point)
{
	return flip_bit(point, 8 * KEY_LEN - 1);
}

/* The sum with the point of order 2: (-x, -y). */
static struct bytes half_turned(struct bytes point)
{
	bool sign = point.b[KEY_LEN - 1] >> 7;
	BIGNUM *y = decoded(sign ? other_sign(point) : point);

	MUST(BN_sub(y, p, y));
	return sign ? encoded(y) : other_sign(encoded(y));
}

/* @key is what opening @pub gave: libcrypto refuses a point only when it comes to verify. */
static void compare_verdicts(int key, struct bytes pub, struct bytes sig, struct text message)
{
	bool theirs = oracle_ed25519_verify(pub, sig, message.data, message.len);
	int ours = key < 0 ? key : way->verify(key, sig, message);
	BIGNUM *s = decoded(bytes_part(sig, KEY_LEN, KEY_LEN));
	int refusal = key < 0 ? -EINVAL : BN_cmp(s, n) >= 0 ? -EBADMSG : -EKEYREJECTED;

	if (!CHECK_IS(ours, theirs ? 0 : refusal)) {
		show("pub", pub);
		show("sig", sig);
	}
	++*(theirs ? &accepted : &refused);
	BN_free(s);
}

static void report_verdicts(const char *what)
{
	char line[160];

	CHECK(accepted && refused);
	snprintf(line, sizeof(line), "%s: %u accepted and %u refused, as by libcrypto", what, accepted,
		 refused);
	report(subject, line);
	accepted = 0;
	refused = 0;
}

static void test_large_s(void)
{
	struct bytes seed = random_bytes(KEY_LEN), pub = oracle_ed25519_public(seed);
	struct bytes sig = their_signature(seed, text_of(20)), r = bytes_part(sig, 0, KEY_LEN);
	BIGNUM *s = decoded(bytes_part(sig, KEY_LEN, KEY_LEN));
	int key = must_open(ECC_NEON_KIND_PUBLIC, pub), i;

	while (BN_num_bytes(s) <= KEY_LEN) {
		compare_verdicts(key, pub, bytes_join(r, plus(s, 0)), text_of(20));
		MUST(BN_add(s, s, n));
	}
	for (i = 8 * SIG_LEN - 4; i < 8 * SIG_LEN; i++)
		compare_verdicts(key, pub, flip_bit(sig, i), text_of(20));
	way->close(key);
	BN_free(s);

	/* Under the neutral element R = S B, so these are right but for the range of S. */
	pub = plus(BN_value_one(), 0);
	key = must_open(ECC_NEON_KIND_PUBLIC, pub);
	r = bytes_filled(0x66, KEY_LEN);
	r.b[0] = 0x58;
	for (i = -1; i <= 1; i++)
		compare_verdicts(key, pub, bytes_join(i < 0 ? other_sign(r) : i ? r : pub, plus(n, i)),
				 text_of(20));
	way->close(key);
	report_verdicts("S at and above the order");
}

/* Each y of a point of small order, and then some or all of those that are not canonical. */
static unsigned int odd_points(struct bytes *points)
{
	static const char order_8[] =
		"5fc536d880238b13933c6d305acdfd5f098eff289f4c345b027b2c28f95e826";
	unsigned int count = 0, i;
	BIGNUM *y = NULL;

	MUST(BN_hex2bn(&y, order_8));
	points[count++] = bytes_filled(0, KEY_LEN);
	points[count++] = plus(BN_value_one(), 0);
	points[count++] = plus(p, -1);
	points[count++] = half_turned(plus(y, 0));
	points[count++] = encoded(y);
	for (i = 0; i < (thorough ? 19 : 4); i++)
		points[count++] = plus(p, i);
	for (i = 0; i < count; i++)
		points[count + i] = other_sign(points[i]);
	return 2 * count;
}

/* With S = 0 a signature is right if R = -k A, which among points of small order often holds. */
static void test_odd_points(void)
{
	static struct bytes points[2 * (5 + 19)];
	unsigned int count = odd_points(points), a, r, i, before;
	bool all = thorough || !strcmp(subject, "task");
	int key;

	for (a = 0; a < count; a++) {
		key = way->open(ECC_NEON_KIND_PUBLIC, points[a]);
		for (r = 0; r < count; r++)
			if (all || r == a || r == 1)
				compare_verdicts(key, points[a],
						 bytes_join(points[r], bytes_filled(0, KEY_LEN)),
						 text_of(r));
		/* The first seven y are of small order, so the neutral R signs some message. */
		before = accepted;
		for (i = 0; a % (count / 2) < 7 && accepted == before && i < 200; i++)
			compare_verdicts(key, points[a], bytes_join(points[1], points[0]), text_of(i));
		CHECK(i < 200);
		if (key >= 0)
			way->close(key);
	}
	report_verdicts("small orders, and encodings that are not canonical");
}

static BIGNUM *hashed(struct bytes in, size_t keep, bool clamp)
{
	struct bytes digest = bytes_filled(0, 64);

	MUST(EVP_Digest(in.b, in.len, digest.b, NULL, EVP_sha512(), NULL));
	if (clamp) {
		digest.b[0] &= 0xf8;
		digest.b[keep - 1] = (digest.b[keep - 1] & 0x7f) | 0x40;
	}
	return decoded(bytes_part(digest, 0, keep));
}

/* A verifier that multiplies by the cofactor would accept all of these. */
static void test_mixed_order(void)
{
	struct bytes seed = random_bytes(KEY_LEN), pub = half_turned(oracle_ed25519_public(seed));
	int key = must_open(ECC_NEON_KIND_PUBLIC, pub), i;
	BIGNUM *a = hashed(seed, KEY_LEN, true);
	BN_CTX *ctx = BN_CTX_new();

	for (i = 0; i < 16; i++) {
		struct bytes nonce = random_bytes(KEY_LEN), r = oracle_ed25519_public(nonce);
		BIGNUM *k = hashed(nonce, KEY_LEN, true), *s;

		if (i % 2)
			r = half_turned(r);
		s = hashed(bytes_join(bytes_join(r, pub), bytes_of(text, i)), 64, false);
		MUST(BN_mod_mul(s, s, a, n, ctx) && BN_mod_add(s, s, k, n, ctx));
		compare_verdicts(key, pub, bytes_join(r, encoded(s)), text_of(i));
		BN_free(k);
	}
	BN_CTX_free(ctx);
	BN_free(a);
	way->close(key);
	report_verdicts("points of mixed order");
}

int main(int argc, char **argv)
{
	size_t i;

	if (argc != 2 || !choose_way(argv[1]))
		errx(2, "usage: ed25519-test WAY");
	subject = argv[1];
	start_checks();
	random_seed(subject);
	for (i = 0; i < sizeof(text); i++)
		text[i] = random_below(256);
	p = oracle_prime(oracle_curve("curve25519"));
	MUST(BN_hex2bn(&n, "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed"));

	test_random();
	test_long();
	test_refusals();
	test_vectors();
	test_large_s();
	test_odd_points();
	test_mixed_order();
	return 0;
}
