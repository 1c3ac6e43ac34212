// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Marks each SIMD section of each operation for bench/armcycles.  A region's label
 * is the curve, the back end, its slice and what ran; lib.sh judges them.
 */
#include "bench/markers.h"
#include "compat/simd.h"
#include "test/user/lib/mlkem.h"
#include "test/user/lib/rsa.h"

#define PLANTED_SLICE	1000

static const struct subject *subject;
static const char *activity;

typeof(kernel_neon_begin) __real_kernel_neon_begin, __real_kernel_neon_end;

void __wrap_kernel_neon_begin(void)
{
	__real_kernel_neon_begin();
	printf("@armcycles %s %s %u %s\n", subject->curve->name, subject->impl->name,
	       subject->impl->slice, activity);
	BENCH_BEGIN();
}

void __wrap_kernel_neon_end(void)
{
	BENCH_END();
	__real_kernel_neon_end();
}

static void eddsa_operations(const struct subject *s)
{
	u8 *hash = buffer(EC_EDDSA_HASH_LEN), *sig = buffer(2 * EC_EDDSA_LEN);
	struct ec_eddsa_point point;
	struct ec_eddsa *ed;

	activity = "ed25519";
	ed = eddsa_on(s->group);
	must(ed && !ec_eddsa_commit(ed, sig, hash, NULL) && !ec_eddsa_decode_var(ed, &point, sig, NULL));
	ec_eddsa_respond(ed, sig + EC_EDDSA_LEN, hash, hash, hash);
	must(ec_eddsa_verify_var(ed, &point, hash, sig, NULL) == -EKEYREJECTED);
	ec_eddsa_destroy(ed);
}

static void operations(const struct subject *s)
{
	u8 *d = bytes_of(random_scalar()), *pub = buffer(2 * s->len), *out = buffer(2 * s->len);
	struct ec_group *g = s->group;

	activity = "public-key";
	must(!ec_public_key(g, pub, d, NULL));
	activity = "shared-secret";
	must(!ec_shared_secret(g, out, d, pub, NULL));
	if (has_eddsa(s))
		eddsa_operations(s);
	if (s->curve->kind == EC_MONTGOMERY)
		return;
	activity = "sign";
	must(!ec_sign(g, out, out + s->len, d, d, d, NULL));
	activity = "verify";
	must(!ec_verify_var(g, pub, d, out, out + s->len, NULL));
	activity = "mqv";
	must(!ec_mqv_public_var(g, out, pub, pub, NULL));
}

static void planted_slice(const struct subject *s)
{
	u8 *d = bytes_of(random_scalar());
	struct ec_impl greedy = *s->impl;

	greedy.slice = PLANTED_SLICE;
	s->group->impl = &greedy;
	activity = "planted";
	must(!ec_public_key(s->group, buffer(2 * s->len), d, NULL));
}

static void measure_impl(struct subject *s)
{
	static bool planted;

	if (!s->impl->slice)
		return;
	subject = s;
	activity = "first-use";
	s->group = group_alone(s);
	must(s->group);
	nums_begin();
	operations(s);
	if (!planted)
		planted_slice(s);
	planted = true;
	nums_end();
	ec_group_destroy(s->group);
}

static void measure_curve(struct subject *s)
{
	for_each_impl(s, measure_impl);
}

/* Every window is alike, so the known answer has all the sections that there are. */
static void measure_rsa(struct subject *s)
{
	subject = s;
	activity = "private";
	must(!engine.impl->lanes || !rsa_engine_check(&engine));
}

static void measure_mlkem(struct subject *s)
{
	struct mlkem_key *key = mlkem_key_buffer();
	u8 *public = buffer(MLKEM_PUBLIC_LEN(kem.rank));

	subject = s;
	activity = "known-answer";
	must(!mlkem_engine_check(kem) && !mlkem_key_from_seed(key, &kem, public));
	activity = "import";
	mlkem_put_public(key, public);
	must(!mlkem_key_from_public_var(key, &kem, public));
}

int main(void)
{
	for_each_curve(measure_curve);
	on_each_rsa(measure_rsa);
	on_each_mlkem(measure_mlkem);
	return 0;
}
