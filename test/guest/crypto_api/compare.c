// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Seeded comparison with libcrypto, both ways. */
#include "check.h"

#define ROUNDS		(thorough ? 2U : 1U)
#define MAX_MESSAGE	4096

static void agree_with(int fd, const struct curve *curve, struct bytes d, struct bytes u)
{
	struct bytes z = oracle_agree(curve, d, u);

	if (z.len)
		CHECK(gives(fd, ECC_TEST_SHARED_SECRET, u, z));
	else
		CHECK_IS(call(fd, ECC_TEST_SHARED_SECRET, u, NULL, curve->len), -EINVAL);
}

static void agree_near(int fd, const struct curve *curve, struct bytes d, BIGNUM *first, int count)
{
	struct bytes u = bytes_filled(0, curve->len);

	while (count--) {
		MUST(BN_bn2lebinpad(first, u.b, u.len) > 0 && BN_add_word(first, 1));
		agree_with(fd, curve, d, u);
	}
	BN_free(first);
}

/* Small orders, non-canonical forms and unused bits; half of the random ones are on the twist. */
static void agree_on_edges(int fd, const struct curve *curve)
{
	struct bytes d = oracle_private(curve);
	BIGNUM *p = oracle_prime(curve);
	unsigned int i;

	CHECK_IS(set_secret(fd, curve, d), 0);
	agree_near(fd, curve, d, BN_new(), 4);
	MUST(BN_sub_word(p, 2));
	agree_near(fd, curve, d, p, 5);
	agree_with(fd, curve, d, bytes_filled(0xff, curve->len));
	agree_with(fd, curve, d, flip_bit(bytes_filled(0, curve->len), 8 * curve->len - 1));
	for (i = 0; i < 4 * ROUNDS; i++)
		agree_with(fd, curve, d, random_bytes(curve->len));

	d = bytes_filled(0xff, curve->len);
	CHECK_IS(set_secret(fd, curve, d), 0);
	CHECK(gives(fd, ECC_TEST_PUBLIC_KEY, nothing, oracle_public(curve, d)));
}

void test_agreement(const struct curve *curve)
{
	int fd = open_agreement(curve);
	unsigned int i;

	for (i = 0; i < ROUNDS; i++) {
		struct bytes d = oracle_private(curve), other = oracle_private(curve), pub;
		struct bytes peer = oracle_public(curve, other);

		CHECK_IS(set_secret(fd, curve, d), 0);
		CHECK(gives(fd, ECC_TEST_PUBLIC_KEY, nothing, oracle_public(curve, d)));
		agree_with(fd, curve, d, peer);

		CHECK_IS(set_secret(fd, curve, nothing), 0);
		if (CHECK_IS(call(fd, ECC_TEST_PUBLIC_KEY, nothing, &pub, peer.len), 0))
			CHECK(gives(fd, ECC_TEST_SHARED_SECRET, peer,
				    oracle_agree(curve, other, pub)));
	}
	if (!curve->group)
		agree_on_edges(fd, curve);
	close(fd);
	report(curve->name, "key agreement matches the oracle");
}

/* struct ecdsa_raw_sig, with the unused limbs full of @filler. */
static struct bytes to_limbs(const struct curve *curve, struct bytes p1363, int filler)
{
	size_t half = curve->order_len, used = (half + 7) / 8, i, at;
	uint64_t limbs[2][9];

	memset(limbs, filler, sizeof(limbs));
	for (i = 0; i < 2; i++) {
		memset(limbs[i], 0, 8 * used);
		for (at = 0; at < half; at++)
			limbs[i][at / 8] |= (uint64_t)p1363.b[(i + 1) * half - 1 - at] << at % 8 * 8;
	}
	return bytes_of(limbs, sizeof(limbs));
}

static void check_other_formats(const struct curve *curve, struct bytes d, struct bytes pub,
				struct bytes digest, struct bytes der)
{
	int p1363 = open_ours(ECC_TEST_OPEN_SIG, "p1363(ecdsa-", curve);
	int raw = open_ours(ECC_TEST_OPEN_SIG, "ecdsa-", curve);
	struct bytes sig = oracle_p1363(curve, der);
	size_t half = curve->order_len;

	MUST(p1363 >= 0 && raw >= 0);
	CHECK_IS(set_key(p1363, ECC_TEST_SET_PRIV_KEY, d), 0);
	CHECK_IS(set_key(raw, ECC_TEST_SET_PRIV_KEY, d), 0);
	CHECK_IS(set_key(p1363, ECC_TEST_KEY_SIZE, nothing), BN_num_bits(curve->n));
	CHECK_IS(set_key(p1363, ECC_TEST_MAX_SIZE, nothing), 2 * half);

	CHECK_IS(verify(p1363, sig, digest), 0);
	CHECK_IS(verify(p1363, bytes_part(sig, 0, sig.len - 1), digest), -EINVAL);
	CHECK_IS(verify(raw, to_limbs(curve, sig, 0xee), digest), 0);

	CHECK_IS(call(p1363, ECC_TEST_SIGN, digest, NULL, 2 * half - 1), -EOVERFLOW);
	if (CHECK_IS(call(p1363, ECC_TEST_SIGN, digest, &sig, 200), 0) &&
	    CHECK_IS(sig.len, 2 * half))
		CHECK(oracle_verify(curve, pub, digest, oracle_der(bytes_part(sig, 0, half),
								   bytes_part(sig, half, half))));
	CHECK_IS(call(raw, ECC_TEST_SIGN, digest, &sig, set_key(raw, ECC_TEST_MAX_SIZE, nothing)),
		 0);
	CHECK_IS(verify(raw, sig, digest), 0);
	close(p1363);
	close(raw);
}

void test_ecdsa(const struct curve *curve)
{
	static const size_t digest_lens[] = { 64, 20, 32, 48 };
	unsigned int i;
	int fd;

	if (!curve->group)
		return;
	fd = open_ours(ECC_TEST_OPEN_DER, "ecdsa-", curve);
	MUST(fd >= 0);

	for (i = 0; i < ROUNDS; i++) {
		struct bytes digest = random_bytes(digest_lens[i]), d = oracle_private(curve), sig;
		struct bytes pub = oracle_public(curve, d), der = oracle_sign(curve, d, digest);

		CHECK_IS(set_key(fd, ECC_TEST_SET_PUB_KEY, oracle_point(curve, pub)), 0);
		CHECK_IS(verify(fd, der, digest), 0);
		CHECK_IS(verify(fd, der, flip_bit(digest, random_below(160))), -EKEYREJECTED);

		CHECK_IS(set_key(fd, ECC_TEST_SET_PRIV_KEY, d), 0);
		CHECK_IS(call(fd, ECC_TEST_SIGN, digest, &sig, 200), 0);
		CHECK(oracle_verify(curve, pub, digest, sig));
		if (!i && has_sig_type())
			check_other_formats(curve, d, pub, digest, der);
	}
	close(fd);
	report(curve->name, "ECDSA matches the oracle");
}

static void mqv_between_generated_keys(const struct curve *curve, int *fds)
{
	struct bytes pub[2], z[2];
	int i;

	for (i = 0; i < 2; i++) {
		struct bytes d = oracle_private(curve);

		CHECK_IS(set_secret(fds[i], curve, d), 0);
		CHECK_IS(call(fds[i], ECC_TEST_PUBLIC_KEY, nothing, &pub[i], 4 * curve->len), 0);
		CHECK(memcmp(pub[i].b, pub[i].b + 2 * curve->len, 2 * curve->len));
	}
	for (i = 0; i < 2; i++) {
		CHECK_IS(call(fds[i], ECC_TEST_SHARED_SECRET, pub[!i], &z[i], curve->len), 0);
		CHECK_IS(call(fds[i], ECC_TEST_SHARED_SECRET, pub[!i], NULL, curve->len), -EINVAL);
	}
	CHECK(bytes_equal(z[0], z[1]));
}

void test_mqv(const struct curve *curve)
{
	struct bytes keys, peer, ephemeral, cancelling, infinite;
	int fds[2];

	if (!curve->group)
		return;
	fds[0] = open_ours(ECC_TEST_OPEN_KPP, "ecmqv-", curve);
	fds[1] = open_ours(ECC_TEST_OPEN_KPP, "ecmqv-", curve);
	MUST(fds[0] >= 0 && fds[1] >= 0);
	mqv_between_generated_keys(curve, fds);
	report(curve->name, "ECMQV parties with generated keys agree, once");

	/* A party whose implicit signature is zero has points that combine to infinity. */
	ephemeral = oracle_private(curve);
	cancelling = bytes_join(oracle_mqv_cancel(curve, ephemeral), ephemeral);
	CHECK_IS(set_secret(fds[1], curve, cancelling), 0);
	CHECK_IS(call(fds[1], ECC_TEST_PUBLIC_KEY, nothing, &infinite, 4 * curve->len), 0);

	keys = oracle_private(curve);
	keys = bytes_join(keys, oracle_private(curve));
	CHECK_IS(set_secret(fds[0], curve, keys), 0);
	CHECK_IS(call(fds[0], ECC_TEST_PUBLIC_KEY, nothing, &peer, 4 * curve->len), 0);
	CHECK_IS(call(fds[0], ECC_TEST_SHARED_SECRET, infinite, NULL, curve->len), -EINVAL);
	CHECK_IS(call(fds[1], ECC_TEST_SHARED_SECRET, peer, NULL, curve->len), -EINVAL);

	/* Swapped, the same points are fine, and the ephemeral key is still there. */
	peer = bytes_join(bytes_part(infinite, 2 * curve->len, 2 * curve->len),
			  bytes_part(infinite, 0, 2 * curve->len));
	CHECK(gives(fds[0], ECC_TEST_SHARED_SECRET, peer, oracle_mqv(curve, keys, peer)));
	close(fds[0]);
	close(fds[1]);
	report(curve->name, "ECMQV matches the oracle, and refuses infinity and zero");
}

static void hpke_refusals(int fd, const struct curve *curve, struct bytes sealed, size_t len)
{
	struct ecc_test_call softirq = { .op = ECC_TEST_DECRYPT, .context = ECC_TEST_SOFTIRQ };
	size_t overhead = sealed.len - len, enc_len = overhead - 16;
	const size_t bits[] = { 0, 8 * enc_len - 1, 8 * enc_len, 8 * sealed.len - 1 };
	const size_t cuts[] = { 0, enc_len, overhead - 1, overhead, sealed.len - 1 };
	struct bytes out;
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(bits); i++)
		CHECK_IS(call(fd, ECC_TEST_DECRYPT, flip_bit(sealed, bits[i]), NULL, 99), -EBADMSG);
	for (i = 0; thorough && i < sealed.len; i += 5)
		CHECK_IS(call(fd, ECC_TEST_DECRYPT, flip_bit(sealed, 8 * i + i % 8), NULL, 99),
			 -EBADMSG);
	for (i = 0; i < ARRAY_SIZE(cuts); i++)
		CHECK_IS(call(fd, ECC_TEST_DECRYPT, bytes_part(sealed, 0, cuts[i]), NULL, 99),
			 -EBADMSG);
	CHECK_IS(call(fd, ECC_TEST_DECRYPT, bytes_filled(0, sealed.len), NULL, 99), -EBADMSG);
	CHECK_IS(call(fd, ECC_TEST_DECRYPT, bytes_filled(4, overhead + MAX_MESSAGE + 1), NULL, 99),
		 -EBADMSG);

	CHECK_IS(call(fd, ECC_TEST_DECRYPT, sealed, NULL, len - 1), -EOVERFLOW);
	CHECK_IS(call(fd, ECC_TEST_ENCRYPT, random_bytes(len), NULL, sealed.len - 1), -EOVERFLOW);
	CHECK_IS(call(fd, ECC_TEST_ENCRYPT, random_bytes(MAX_MESSAGE + 1), NULL, sizeof(out.b)),
		 -EMSGSIZE);
	softirq.out_len = len;
	CHECK_IS(call_as(fd, softirq, sealed, &out), -EOPNOTSUPP);

	/* Not on the curve, or of small order. */
	CHECK_IS(set_key(fd, ECC_TEST_SET_PUB_KEY, oracle_point(curve,
		bytes_filled(0, enc_len - !!curve->group))), curve->group ? -EINVAL : 0);
	CHECK_IS(call(fd, ECC_TEST_ENCRYPT, nothing, NULL, overhead), -EINVAL);
	CHECK_IS(call(fd, ECC_TEST_DECRYPT, sealed, NULL, len), -EINVAL);
}

void test_hpke(const struct curve *curve)
{
	static const size_t lens[] = { 0, MAX_MESSAGE, 33 };
	struct bytes d, pub, message, sealed, opened;
	unsigned int i;
	int fd;

	if (!curve->hpke_kem)
		return;
	fd = open_ours(ECC_TEST_OPEN_AKCIPHER, "hpke-", curve);
	if (getenv("NO_GCM")) {
		CHECK_IS(fd, -ENOENT);
		report(curve->name, "a kernel without GCM has no HPKE");
		return;
	}
	MUST(fd >= 0);

	d = oracle_private(curve);
	pub = oracle_public(curve, d);
	for (i = 0; i < ARRAY_SIZE(lens); i++) {
		message = random_bytes(lens[i]);
		CHECK_IS(set_key(fd, ECC_TEST_SET_PUB_KEY, oracle_point(curve, pub)), 0);
		if (CHECK_IS(call(fd, ECC_TEST_ENCRYPT, message, &sealed,
				  set_key(fd, ECC_TEST_MAX_SIZE, nothing)), 0))
			CHECK(oracle_open(curve, &opened, d, sealed) &&
			      bytes_equal(opened, message));

		sealed = oracle_seal(curve, pub, message);
		CHECK_IS(set_key(fd, ECC_TEST_SET_PRIV_KEY, d), 0);
		CHECK(gives(fd, ECC_TEST_DECRYPT, sealed, message));
	}
	hpke_refusals(fd, curve, sealed, message.len);
	close(fd);
	report(curve->name, "HPKE matches the oracle, and refuses what was changed");
}
