// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* NIST's vectors. */
#include "test/user/lib/vectors.h"
#include "test/user/protocol/protocol.h"

static const BIGNUM *field(unsigned int line, const char *name)
{
	return num_hex(vector_text(line, name));
}

static struct point point_field(unsigned int line, const char *x, const char *y)
{
	return (struct point){ field(line, x), field(line, y) };
}

static struct signing signing_fields(const struct subject *s, unsigned int line)
{
	size_t len;
	u8 *digest = vector_bytes(line, "digest", &len);

	return (struct signing){
		.pub = point_field(line, "qx", "qy"),
		.e = our_digest(s, digest, len),
		.r = field(line, "r"),
		.s = field(line, "s"),
	};
}

/* The vectors have the cofactor in the secret. */
static void test_cdh(const struct subject *s, unsigned int i)
{
	expect_public(s, bytes_of(field(i, "d")), bytes_of_point(point_field(i, "qx", "qy")));
	expect_secret(s, bytes_of(n_mul(field(i, "d"), num(s->curve->cofactor))),
		      bytes_of_point(point_field(i, "peer_x", "peer_y")), bytes_of(field(i, "z")));
}

static void test_pkv(const struct subject *s, unsigned int i)
{
	struct point q = point_field(i, "qx", "qy");
	bool valid = BN_is_one(field(i, "valid"));

	/* A coordinate that is too long has no encoding. */
	if (BN_num_bytes(q.x) > (int)s->len || BN_num_bytes(q.y) > (int)s->len)
		expect(!valid);
	else
		expect(ec_check_public(s->group, bytes_of_point(q), NULL) ==
		       (valid ? 0 : -EINVAL));
}

static void test_siggen(const struct subject *s, unsigned int i)
{
	struct signing sig = signing_fields(s, i);

	sig.d = field(i, "d");
	sig.k = field(i, "k");
	expect_sign(s, &sig, 0);
}

static void test_sigver(const struct subject *s, unsigned int i)
{
	struct signing sig = signing_fields(s, i);

	if (BN_is_one(field(i, "valid")))
		expect_verify(s, &sig, 0);
	else if (BN_cmp(sig.r, ref.n) >= 0 || BN_cmp(sig.s, ref.n) >= 0)
		expect_verify(s, &sig, -EBADMSG);
	else if (!ec_check_public(s->group, bytes_of_point(sig.pub), NULL))
		expect_verify(s, &sig, -EKEYREJECTED);
}

static void test_mqv(const struct subject *s, unsigned int i)
{
	u8 *z = our_mqv(s, bytes_of(field(i, "ds")), bytes_of(field(i, "de")),
			bytes_of_point(point_field(i, "peer_sx", "peer_sy")),
			bytes_of_point(point_field(i, "peer_ex", "peer_ey")));

	if (expect(z))
		expect_num(num_of(z), field(i, "z"));
}

static int cdh_lines(const struct subject *s)
{
	return read_vectors(s->curve->name, "cdh.txt");
}

static int pkv_lines(const struct subject *s)
{
	return read_vectors(s->curve->name, "pkv.txt");
}

static int siggen_lines(const struct subject *s)
{
	return read_vectors(s->curve->name, "siggen.txt");
}

static int sigver_lines(const struct subject *s)
{
	return read_vectors(s->curve->name, "sigver.txt");
}

static int mqv_lines(const struct subject *s)
{
	return read_vectors(s->curve->name, "mqv.txt");
}

const struct test_case vector_cases[] = {
	{ "NIST's ECC CDH vectors", WEIERSTRASS, test_cdh, 200, cdh_lines, true },
	{ "NIST's public key vectors", WEIERSTRASS, test_pkv, 2000, pkv_lines, true },
	{ "NIST's signing vectors", WEIERSTRASS, test_siggen, 400, siggen_lines, true },
	{ "NIST's verification vectors", WEIERSTRASS, test_sigver, 300, sigver_lines, true },
	{ "NIST's MQV vectors", WEIERSTRASS, test_mqv, 200, mqv_lines, true },
	{ }
};
