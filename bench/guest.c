// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Runs in a guest: guest IMPL CURVE...
 *
 * The test module marks each call into a driver as a region.  For each, this
 * prints whose cost it is: impl, curve, operation ("-" for none) and round.
 */
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "../test/module/client.h"

#define MAX_LEN		320
#define DIGEST_LEN	32
#define ROUNDS		7

struct bytes {
	size_t len;
	uint8_t b[MAX_LEN];
};

static const struct bytes nothing;
static const char *impl, *curve;
static bool in_tree, montgomery;
static int round_now;

static int open_alg(enum ecc_test_op how, const char *prefix, bool generic)
{
	char name[64];

	snprintf(name, sizeof(name), "%s%s-%s", prefix, curve, generic ? "generic" : "ecc-neon");
	return client_open(how, name);
}

static int attempt(const char *op, int fd, enum ecc_test_op what, struct bytes in,
		   struct bytes *out)
{
	struct ecc_test_call call = { .op = what, .in_len = in.len, .out_len = out->len };
	int ret;

	if (what == ECC_TEST_VERIFY)
		call.digest_len = DIGEST_LEN;
	printf("region %s %s %s %d\n", impl, curve, op, round_now);
	ret = client_call(fd, &call, in.b, out->b);
	out->len = call.out_len;
	return ret;
}

static struct bytes run(const char *op, int fd, enum ecc_test_op what, struct bytes in,
			size_t out_len)
{
	struct bytes out = { .len = out_len };
	int ret = attempt(op, fd, what, in, &out);

	if (ret < 0)
		errx(1, "%s %s %s, call %d: %s", impl, curve, op, what, strerror(-ret));
	return out;
}

static void must_equal(const char *op, struct bytes a, struct bytes b)
{
	if (a.len != b.len || memcmp(a.b, b.b, a.len))
		errx(1, "%s %s %s: wrong result", impl, curve, op);
}

static struct bytes join(struct bytes a, struct bytes b)
{
	memcpy(a.b + a.len, b.b, b.len);
	a.len += b.len;
	return a;
}

/* Two leading zero bytes keep it below every n. */
static struct bytes random_key(size_t len)
{
	struct bytes key = { .len = len };

	if (getrandom(key.b + 2, len - 2, 0) != (ssize_t)len - 2)
		err(1, "getrandom");
	return key;
}

static void set_secret(const char *op, int fd, struct bytes key)
{
	struct bytes secret = key;

	if (!montgomery)
		secret.len = client_ecdh_secret(secret.b, key.b, key.len);
	run(op, fd, ECC_TEST_SET_SECRET, secret, 0);
}

/* The other party, whose result is the check, is always ours. */
static void exchange(const char *prefix, const char *keygen, const char *shared,
		     size_t key_len, size_t pub_len, size_t len)
{
	int fd = open_alg(ECC_TEST_OPEN_KPP, prefix, in_tree);
	int peer = open_alg(ECC_TEST_OPEN_KPP, prefix, false);
	struct bytes ours, theirs;

	if (fd < 0 && !in_tree)
		errx(1, "no %s%s", prefix, curve);
	if (fd >= 0) {
		set_secret("-", peer, key_len ? random_key(key_len) : nothing);
		theirs = run("-", peer, ECC_TEST_PUBLIC_KEY, nothing, pub_len);
		set_secret(keygen, fd, key_len ? random_key(key_len) : nothing);
		ours = run(keygen, fd, ECC_TEST_PUBLIC_KEY, nothing, pub_len);
		must_equal(shared, run(shared, fd, ECC_TEST_SHARED_SECRET, theirs, len),
			   run("-", peer, ECC_TEST_SHARED_SECRET, ours, len));
		close(fd);
	}
	close(peer);
}

static void set_verifying(const char *value)
{
	FILE *file = fopen("/sys/module/ecc_neon/parameters/verify_signatures", "w");

	if (!file || fputs(value, file) < 0 || fclose(file))
		err(1, "verify_signatures");
}

static void sign_verified(int fd, struct bytes in)
{
	set_verifying("1");
	run("sign-verified", fd, ECC_TEST_SIGN, in, MAX_LEN);
	set_verifying("0");
}

static void signatures(struct bytes key, struct bytes point)
{
	int signer = open_alg(ECC_TEST_OPEN_DER, "ecdsa-", false);
	int fd = open_alg(ECC_TEST_OPEN_DER, "ecdsa-", in_tree);
	struct bytes digest = random_key(DIGEST_LEN), sig;

	if (signer < 0 || fd < 0)
		errx(1, "no ecdsa-%s", curve);
	run("-", signer, ECC_TEST_SET_PRIV_KEY, key, 0);
	sig = run(in_tree ? "-" : "sign", signer, ECC_TEST_SIGN, digest, MAX_LEN);
	if (!strcmp(impl, "ecc_neon"))
		sign_verified(signer, digest);
	run("verify", fd, ECC_TEST_SET_PUB_KEY, point, 0);
	run("verify", fd, ECC_TEST_VERIFY, join(sig, digest), 0);
	close(signer);
	close(fd);
}

static void encryption(struct bytes key, struct bytes point)
{
	int fd = open_alg(ECC_TEST_OPEN_AKCIPHER, "hpke-", false);
	struct bytes message = random_key(DIGEST_LEN), sealed;

	/* Not every curve has a suite. */
	if (fd < 0)
		return;
	run("-", fd, ECC_TEST_SET_PUB_KEY, point, 0);
	sealed = run("hpke-seal", fd, ECC_TEST_ENCRYPT, message, MAX_LEN);
	run("-", fd, ECC_TEST_SET_PRIV_KEY, key, 0);
	must_equal("hpke", run("hpke-open", fd, ECC_TEST_DECRYPT, sealed, MAX_LEN), message);
	close(fd);
}

static void measure(void)
{
	const char *prefix = montgomery ? "" : "ecdh-";
	int fd = open_alg(ECC_TEST_OPEN_KPP, prefix, false);
	struct bytes key, point = { !montgomery, { 4 } }, unused = nothing;
	size_t pub_len, len;

	if (fd < 0)
		errx(1, "no %s%s", prefix, curve);
	pub_len = attempt("-", fd, ECC_TEST_MAX_SIZE, nothing, &unused);
	len = montgomery ? pub_len : pub_len / 2;
	key = random_key(len);
	set_secret("-", fd, key);
	point = join(point, run("-", fd, ECC_TEST_PUBLIC_KEY, nothing, pub_len));
	close(fd);

	exchange(prefix, "keygen", "shared", 0, pub_len, len);
	if (!montgomery)
		signatures(key, point);
	if (in_tree)
		return;
	if (!montgomery)
		exchange("ecmqv-", "-", "mqv", len, 2 * pub_len, len);
	encryption(key, point);
}

/* The crypto API gives no public key for a seed, so this pair is made elsewhere. */
static void measure_eddsa(void)
{
	static const struct bytes seed = { 32, { 1 } }, pub = { 32, {
		0xce, 0xcc, 0x15, 0x07, 0xdc, 0x1d, 0xdd, 0x72, 0x95, 0x95, 0x1c,
		0x29, 0x08, 0x88, 0xf0, 0x95, 0xad, 0xb9, 0x04, 0x4d, 0x1b, 0x73,
		0xd6, 0x96, 0xe6, 0xdf, 0x06, 0x5d, 0x68, 0x3b, 0xd4, 0xfc,
	} };
	int fd = open_alg(ECC_TEST_OPEN_SIG, "", false);
	struct bytes message = random_key(DIGEST_LEN), sig;

	if (fd < 0)
		errx(1, "no %s", curve);
	run("-", fd, ECC_TEST_SET_PRIV_KEY, seed, 0);
	sig = run("sign", fd, ECC_TEST_SIGN, message, MAX_LEN);
	sign_verified(fd, message);
	run("verify", fd, ECC_TEST_SET_PUB_KEY, pub, 0);
	run("verify", fd, ECC_TEST_VERIFY, join(sig, message), 0);
	close(fd);
}

int main(int argc, char **argv)
{
	int i;

	impl = argv[1];
	in_tree = !strcmp(impl, "in-tree");
	for (i = 2; i < argc; i++) {
		curve = argv[i];
		montgomery = strncmp(curve, "nist-", 5) && strncmp(curve, "brainpool-", 10);
		/* A timer tick is nothing beside the in-tree drivers' cost. */
		for (round_now = 0; round_now < (in_tree ? 1 : ROUNDS); round_now++)
			if (strcmp(curve, "ed25519"))
				measure();
			else
				measure_eddsa();
	}
	return 0;
}
