// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <fnmatch.h>

#include "test/user/lib/check.h"
#include "test/user/lib/ref.h"

#define THOROUGH_FACTOR	4

static unsigned int results, failures;
static bool failing;
static u64 random_state;

bool thorough(void)
{
	return !strcmp(getenv("ECC_NEON_THOROUGH") ?: "", "1");
}

bool selected(const char *what, const char *name)
{
	char variable[32];
	const char *glob;

	snprintf(variable, sizeof(variable), "ECC_NEON_%s", what);
	glob = getenv(variable);
	return !glob || !*glob || !fnmatch(glob, name, FNM_EXTMATCH);
}

void for_each_curve(void (*fn)(struct subject *s))
{
	const struct ec_curve *curve;
	unsigned int i;

	/* A new workspace must not happen to hold zeros. */
	mallopt(M_PERTURB, 0x5a);
	for (i = 0; (curve = ec_curve_at(i)); i++) {
		struct subject s = { .curve = curve, .len = ec_field_len(curve) };

		if (!selected("CURVE", curve->name))
			continue;
		ref_open(curve);
		fn(&s);
		ref_close();
	}
}

static bool impl_selected(const struct ec_impl *impl)
{
	return selected("BACKEND", impl->name) || selected("BACKEND", ecc_level_name(impl->level));
}

void as_stand_in(struct subject *s, void (*fn)(struct subject *s))
{
	nums_begin();
	if (impl_selected(s->impl))
		fn(s);
	nums_end();
}

void for_each_impl(const struct subject *s, void (*fn)(struct subject *s))
{
	const struct ec_impl *impl;
	unsigned int i;

	for (i = 0; (impl = ec_impl_at(s->curve, ec_arch_features(), i)); i++) {
		struct subject on = *s;

		on.impl = impl;
		if (impl_selected(impl))
			fn(&on);
	}
}

unsigned int slowness(const struct subject *s)
{
	unsigned int cost = s->curve->bits * s->curve->bits * MACHINE_SLOWNESS;

	if (s->curve->kind == EC_BINARY)
		cost *= 3;
	if (s->impl && s->impl->level == ECC_GENERIC)
		cost *= 4;
	if (s->barred)
		cost *= 4;
	return DIV_ROUND_UP(cost, 256 * 256);
}

static void print_result(const struct subject *s, const char *name, const char *tail)
{
	printf("%sok %u - ", failing ? "not " : "", ++results);
	if (s && s->impl)
		printf("%s %s%s: ", s->curve->name, s->impl->name,
		       s->barred ? " as fallback" : "");
	else if (s)
		printf("%s: ", s->curve->name);
	printf("%s%s\n", name, tail);
	fflush(stdout);
	failures += failing;
	failing = false;
}

void report(const struct subject *s, const char *name)
{
	print_result(s, name, "");
}

static void run_case(const struct subject *s, const struct test_case *c)
{
	int total = c->total ? c->total(s) : 0, count = c->samples / slowness(s), i;
	char name[128];

	if (c->total && !total)
		return;
	if (total < 0) {
		print_result(s, c->name, " # SKIP no test vectors");
		return;
	}
	if (thorough())
		count = THOROUGH_FACTOR * c->samples / slowness(s) + 1;
	if (total && (count > total || (thorough() && c->whole && !s->barred)))
		count = total;
	if (!count) {
		printf("# left to the long form: %s\n", c->name);
		return;
	}

	snprintf(name, sizeof(name), "%s %s", s->curve->name, c->name);
	for (i = 0; i < count && !failing; i++) {
		unsigned int sample = total ? i * total / count : i;

		seed_random(name, sample);
		nums_begin();
		c->run(s, sample);
		nums_end();
		if (failing)
			printf("# in sample %u\n", sample);
	}
	snprintf(name, sizeof(name), " (%u)", count);
	print_result(s, c->name, name);
}

void run_cases(const struct subject *s, const struct test_case *cases)
{
	for (; cases->name; cases++)
		if ((cases->kinds & BIT(s->curve->kind)) && selected("CASE", cases->name))
			run_case(s, cases);
}

int finish(void)
{
	if (failing)
		report(NULL, "expectations after the last result");
	printf("1..%u%s\n", results, results ? "" : " # SKIP nothing is selected");
	return !!failures;
}

bool expect_at(bool ok, const char *what, const char *file, int line)
{
	if (!ok) {
		printf("# %s:%d: expected %s\n", basename(file), line, what);
		failing = true;
	}
	return ok;
}

void note_bytes(const char *label, const void *bytes, size_t len)
{
	const u8 *p = bytes;

	printf("#   %-5s ", label);
	while (len--)
		printf("%02x", *p++);
	printf("\n");
}

bool expect_bytes_at(const void *got, const void *want, size_t len,
		     const char *file, int line)
{
	if (expect_at(!memcmp(got, want, len), "equal bytes", file, line))
		return true;
	note_bytes("got", got, len);
	note_bytes("want", want, len);
	return false;
}

void seed_random(const char *name, unsigned int index)
{
	random_state = strtoull(getenv("ECC_NEON_SEED") ?: "0", NULL, 0);
	while (*name)
		random_state = random_word() ^ *name++;
	random_state = random_word() ^ index;
}

/* SplitMix64. */
u64 random_word(void)
{
	u64 z = random_state += 0x9e3779b97f4a7c15;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
	z = (z ^ z >> 27) * 0x94d049bb133111eb;
	return z ^ z >> 31;
}

void random_bytes(void *out, size_t len)
{
	u8 *p = out;

	while (len--)
		*p++ = random_word();
}
