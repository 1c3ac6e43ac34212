// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The files in sysfs say which back end ran, and why a call was refused. */
#include "check.h"

/* The back ends come first, in rising order. */
static const char * const names[] = {
	"served_generic", "served_scalar", "served_simd", "refused_length", "refused_point",
	"refused_scalar", "refused_no_key", "refused_encoding", "refused_signature",
	"refused_ciphertext",
};

enum { GENERIC, SCALAR, SIMD, LENGTH, POINT, KEY, NO_KEY, ENCODING, SIGNATURE, CIPHERTEXT };

static long last[ARRAY_SIZE(names)];

static const char *read_file(const struct curve *curve, const char *name)
{
	static char value[32];
	char path[128];
	FILE *file;

	snprintf(path, sizeof(path), COUNTERS "/%s/%s", curve->name, name);
	file = fopen(path, "r");
	MUST(file && fgets(value, sizeof(value), file));
	fclose(file);
	value[strcspn(value, "\n")] = 0;
	return value;
}

/* The one counter that rose since the last call, and by one; else -1. */
static int raised(const struct curve *curve)
{
	long total = 0;
	int which = -1;
	size_t i;

	for (i = 0; i < ARRAY_SIZE(names); i++) {
		long value = atol(read_file(curve, names[i]));

		if (value != last[i])
			which = i;
		total += value - last[i];
		last[i] = value;
	}
	return total == 1 ? which : -1;
}

static int backend_number(const char *word)
{
	int i;

	for (i = GENERIC; i < SIMD; i++)
		if (!strcmp(word, names[i] + strlen("served_")))
			break;
	return i;
}

bool softirq_falls_back(int fd, const struct curve *curve)
{
	struct ecc_test_call how = { .op = ECC_TEST_PUBLIC_KEY, .context = ECC_TEST_SOFTIRQ };
	int backend = backend_number(read_file(curve, "backend"));
	struct bytes out;

	how.out_len = set_key(fd, ECC_TEST_MAX_SIZE, nothing);
	raised(curve);
	MUST(!call_as(fd, how, nothing, &out));
	return backend == SIMD && raised(curve) != SIMD;
}

static void check_contexts(int fd, const struct curve *curve, struct bytes peer, int backend)
{
	struct ecc_test_call how = { .op = ECC_TEST_SHARED_SECRET, .in_len = peer.len };
	struct bytes z[3];
	int ran;

	for (; how.context < ARRAY_SIZE(z); how.context++) {
		z[how.context] = bytes_filled(0, curve->len);
		how.out_len = curve->len;
		/* A real-time kernel cannot allocate with interrupts off. */
		if (client_call(fd, &how, peer.b, z[how.context].b) == -ENOTTY &&
		    how.context == ECC_TEST_IRQS_OFF)
			break;
		CHECK(!how.result && bytes_equal(z[how.context], z[0]));

		ran = raised(curve);
		if (how.context == ECC_TEST_TASK || backend != SIMD)
			CHECK_IS(ran, backend);
		else
			CHECK(ran >= GENERIC && ran <= (how.simd_usable ? SIMD : SCALAR));
	}
}

#define CHECK_RAISES(call, result, counter) do {	\
	CHECK_IS(call, result);				\
	CHECK_IS(raised(curve), counter);		\
} while (0)

static void check_ecdsa(const struct curve *curve, struct bytes d, int backend)
{
	struct ecc_test_call sign = { .op = ECC_TEST_SIGN, .out_len = 200 };
	struct ecc_test_call check = { .op = ECC_TEST_VERIFY, .digest_len = 32 };
	int fd = open_ours(ECC_TEST_OPEN_DER, "ecdsa-", curve);
	struct bytes digest = random_bytes(32), sig, out;

	CHECK_RAISES(set_key(fd, ECC_TEST_SET_PRIV_KEY, d), 0, backend);
	CHECK_RAISES(call_as(fd, sign, digest, &sig), 0, backend);
	CHECK_RAISES(call_as(fd, check, bytes_join(sig, digest), &out), 0, backend);
	CHECK_RAISES(verify(fd, flip_bit(sig, 0), digest), -EBADMSG, ENCODING);

	/* That one was served as well. */
	CHECK_IS(verify(fd, sig, flip_bit(digest, 0)), -EKEYREJECTED);
	CHECK_IS(atol(read_file(curve, names[SIGNATURE])), last[SIGNATURE] + 1);
	raised(curve);
	close(fd);
}

void test_counters(const struct curve *curve)
{
	struct bytes d = oracle_private(curve), zero = bytes_filled(0, curve->len), peer;
	int fd = open_agreement(curve), backend = backend_number(read_file(curve, "backend"));
	char what[80];

	CHECK(backend <= backend_number(getenv("BACKEND") ?: "auto"));
	raised(curve);
	CHECK_RAISES(call(fd, ECC_TEST_PUBLIC_KEY, nothing, NULL, 8), -EINVAL, NO_KEY);
	CHECK_RAISES(set_secret(fd, curve, zero), -EINVAL, KEY);
	CHECK_RAISES(set_secret(fd, curve, random_bytes(3)), -EINVAL, LENGTH);

	CHECK_IS(set_secret(fd, curve, d), 0);
	peer = oracle_public(curve, d);
	check_contexts(fd, curve, peer, backend);
	if (curve->group) {
		CHECK_RAISES(call(fd, ECC_TEST_SHARED_SECRET, bytes_join(zero, zero), NULL, 8),
			     -EINVAL, POINT);
		check_ecdsa(curve, d, backend);
		CHECK(atol(read_file(curve, "table_bytes")) > 0);
	}
	if (curve->hpke_kem && !getenv("NO_GCM")) {
		close(fd);
		fd = open_ours(ECC_TEST_OPEN_AKCIPHER, "hpke-", curve);
		CHECK_RAISES(call(fd, ECC_TEST_DECRYPT, zero, NULL, 8), -EBADMSG, CIPHERTEXT);
	}
	close(fd);
	snprintf(what, sizeof(what), "the counters show that the %s back end ran",
		 names[backend] + strlen("served_"));
	report(curve->name, what);
}
