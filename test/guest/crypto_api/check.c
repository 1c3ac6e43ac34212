// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include "check.h"

#include <stdatomic.h>

bool thorough;
const struct bytes nothing;

static atomic_uint checks, failures;

void start_checks(void)
{
	const char *flag = getenv("ECC_NEON_THOROUGH");

	thorough = flag && !strcmp(flag, "1");
	setvbuf(stdout, NULL, _IOLBF, 0);
}

bool check_result(long got, long want, const char *text, const char *file, int line)
{
	checks++;
	if (got != want && failures++ < 10)
		printf("# %s:%d: %s is %ld, not %ld\n", file, line, text, got, want);
	return got == want;
}

void report(const char *subject, const char *what)
{
	printf("%s - %s: %s (%u checks)\n", checks && !failures ? "ok" : "not ok", subject, what,
	       (unsigned int)checks);
	checks = 0;
	failures = 0;
}

void report_stray_failures(const char *subject)
{
	if (failures)
		report(subject, "the checks after the last result");
}

void report_skip(const char *subject, const char *what, const char *why)
{
	printf("ok - %s: %s # SKIP %s\n", subject, what, why);
}

void show(const char *name, struct bytes value)
{
	size_t i;

	printf("# %s=", name);
	for (i = 0; i < value.len; i++)
		printf("%02x", value.b[i]);
	putchar('\n');
}

int open_ours(enum ecc_test_op how, const char *prefix, const struct curve *curve)
{
	char name[64];

	snprintf(name, sizeof(name), "%s%s-ecc-neon%s", prefix, curve->name,
		 strchr(prefix, '(') ? ")" : "");
	return client_open(how, name);
}

int open_agreement(const struct curve *curve)
{
	int fd = open_ours(ECC_TEST_OPEN_KPP, curve->group ? "ecdh-" : "", curve);

	MUST(fd >= 0);
	return fd;
}

bool has_sig_type(void)
{
	FILE *file = fopen("/proc/crypto", "r");
	bool found = false;
	char line[200];

	MUST(file);
	while (!found && fgets(line, sizeof(line), file))
		found = strstr(line, "driver") && strstr(line, "-ecc-neon)");
	fclose(file);
	return found;
}

int call_as(int fd, struct ecc_test_call how, struct bytes in, struct bytes *out)
{
	size_t i;

	how.in_len = in.len;
	*out = bytes_filled(UNTOUCHED, how.out_len);
	client_call(fd, &how, in.b, out->b);
	for (i = how.result ? 0 : how.out_len; i < out->len; i++)
		if (out->b[i] != UNTOUCHED)
			return STRAY_WRITE;
	if (!how.result)
		out->len = how.out_len;
	return how.result;
}

static struct ecc_test_layout random_layout(void)
{
	struct ecc_test_layout layout = { .misalign = random_below(8) };
	unsigned int cuts = random_below(ECC_TEST_CUTS + 1);

	while (cuts--)
		layout.cuts[cuts] = 1 + random_below(40);
	return layout;
}

struct ecc_test_call random_way(enum ecc_test_op op)
{
	struct ecc_test_call how = { .op = op };

	how.src = random_layout();
	how.dst = random_layout();
	return how;
}

static struct ecc_test_call anywhere(enum ecc_test_op op)
{
	struct ecc_test_call how = random_way(op);

	if (op != ECC_TEST_ENCRYPT && op != ECC_TEST_DECRYPT && !random_below(4))
		how.context = ECC_TEST_SOFTIRQ;
	return how;
}

int call(int fd, enum ecc_test_op op, struct bytes in, struct bytes *out, size_t out_len)
{
	struct ecc_test_call how = anywhere(op);
	struct bytes ignored;

	how.out_len = out_len;
	return call_as(fd, how, in, out ?: &ignored);
}

bool gives(int fd, enum ecc_test_op op, struct bytes in, struct bytes want)
{
	struct bytes out;
	int result = call(fd, op, in, &out, want.len);

	if (!result && bytes_equal(out, want))
		return true;
	printf("# result=%d\n", result);
	show("in", in);
	show("out", out);
	show("want", want);
	return false;
}

int set_key(int fd, enum ecc_test_op op, struct bytes key)
{
	return client_run(fd, op, key.b, key.len, NULL, NULL);
}

int set_secret(int fd, const struct curve *curve, struct bytes key)
{
	struct bytes secret = key;

	if (curve->group)
		secret.len = client_ecdh_secret(secret.b, key.b, key.len);
	return set_key(fd, ECC_TEST_SET_SECRET, secret);
}

int verify(int fd, struct bytes sig, struct bytes digest)
{
	struct ecc_test_call how = anywhere(ECC_TEST_VERIFY);
	struct bytes out;

	how.digest_len = digest.len;
	return call_as(fd, how, bytes_join(sig, digest), &out);
}

struct bytes flip_bit(struct bytes a, size_t bit)
{
	MUST(bit < 8 * a.len);
	a.b[bit / 8] ^= 1 << bit % 8;
	return a;
}
