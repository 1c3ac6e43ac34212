/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Runs test cases on every curve and back end, and prints TAP.  The environment
 * may hold
 *
 *	ECC_NEON_CURVE		a glob for the curves to run, such as "nist-p*"
 *	ECC_NEON_BACKEND	a glob for a back end's name or its level
 *	ECC_NEON_CASE		a glob for the cases
 *	ECC_NEON_SEED		a number, for other random input
 *	ECC_NEON_THOROUGH	1, for the long form
 */
#ifndef ECC_TEST_CHECK_H
#define ECC_TEST_CHECK_H

#include "ec/eddsa.h"
#include "ec/work.h"

#define PRIME		BIT(EC_PRIME)
#define BINARY		BIT(EC_BINARY)
#define MONTGOMERY	BIT(EC_MONTGOMERY)
#define WEIERSTRASS	(PRIME | BINARY)
#define ANY_KIND	(WEIERSTRASS | MONTGOMERY)

/* The subjects of lib/rsa.h and lib/mlkem.h have kinds of their own. */
#define KIND_RSA	(EC_MONTGOMERY + 1)
#define ANY_RSA		BIT(KIND_RSA)
#define KIND_MLKEM	(KIND_RSA + 1)
#define ANY_MLKEM	BIT(KIND_MLKEM)

/**
 * struct subject - what is being tested
 * @curve: the curve
 * @impl: the back end; NULL for a test of the curve alone
 * @group: a group, if the program has made one
 * @barred: whether SIMD is barred, so that @impl is the group's fallback
 * @len: ec_field_len()
 */
struct subject {
	const struct ec_curve *curve;
	const struct ec_impl *impl;
	struct ec_group *group;
	bool barred;
	unsigned int len;
};

/**
 * struct test_case - one result for each subject; a row with no name ends a list
 * @name: what it shows
 * @kinds: the curves that it is for
 * @run: checks sample @i, whose random input depends on the names of the curve
 *	and the case and on @i, but not on the back end
 * @samples: how many to run on a fast subject; slow ones get fewer, or none
 * @total: optional; how many different samples there are.  Those that run are
 *	spread over them.  -ENOENT is a skip.
 * @whole: whether the long form runs them all, however slow the back end
 */
struct test_case {
	const char *name;
	unsigned int kinds;
	void (*run)(const struct subject *s, unsigned int i);
	unsigned int samples;
	int (*total)(const struct subject *s);
	bool whole;
};

/* A test_case::total. */
static inline int once(const struct subject *s)
{
	return 1;
}

bool thorough(void);

/* Whether ECC_NEON_@what is unset or matches @name. */
bool selected(const char *what, const char *name);

/* Calls @fn for each curve, with the reference set to it. */
void for_each_curve(void (*fn)(struct subject *s));

/* Calls @fn for each back end of the curve of @s that this CPU can run. */
void for_each_impl(const struct subject *s, void (*fn)(struct subject *s));

/* Calls @fn for @s, which is no curve, if its back end is selected. */
void as_stand_in(struct subject *s, void (*fn)(struct subject *s));

/* Roughly, the time that @s takes over that of native assembly for P-256. */
unsigned int slowness(const struct subject *s);

/* Whether even a group for @s is left to the long form. */
static inline bool too_slow(const struct subject *s)
{
	return !thorough() && slowness(s) > 64;
}

void run_cases(const struct subject *s, const struct test_case *cases);

/* Print the result of the expectations since the last one.  @s may be NULL. */
void report(const struct subject *s, const char *name);

/* Print the plan; returns the exit status. */
int finish(void);

#define expect(ok)		expect_at(ok, #ok, __FILE__, __LINE__)
#define expect_bytes(a, b, len)	expect_bytes_at(a, b, len, __FILE__, __LINE__)

bool expect_at(bool ok, const char *what, const char *file, int line);
bool expect_bytes_at(const void *got, const void *want, size_t len,
		     const char *file, int line);

/* Print a TAP comment. */
void note_bytes(const char *label, const void *bytes, size_t len);

void seed_random(const char *name, unsigned int index);
u64 random_word(void);
void random_bytes(void *out, size_t len);

static inline unsigned int random_below(unsigned int limit)
{
	return random_word() % limit;
}

/* Give the curve's constants to @g, which gets no back end and no table. */
void bare_group(struct ec_group *g, const struct ec_curve *curve);

/*
 * A group whose first choice is s->impl.  If that one or its fallback has been
 * passed over, the expectation fails and the result is NULL.  A fallback that is
 * too_slow() is left out.
 */
struct ec_group *group_on(const struct subject *s);

/* The same, never with a fallback. */
struct ec_group *group_alone(const struct subject *s);

static inline bool has_eddsa(const struct subject *s)
{
	return !strcmp(s->curve->name, "curve25519");
}

/* Ed25519 on @g, which becomes its own fallback if it has none.  NULL if the expectation fails. */
struct ec_eddsa *eddsa_on(struct ec_group *g);

#endif
