// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* One transform, several CPUs. */
#define _GNU_SOURCE
#include "check.h"

#include <openssl/obj_mac.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#define THREADS		4

static struct {
	const struct curve *curve;
	int fd;
	struct bytes d[2], pub[2], z[2], input;
	pthread_barrier_t start;
	atomic_uint count;
	atomic_bool stop;
} shared;

/* Thread i runs on CPU i, or as near as there are CPUs. */
static void run_threads(void *(*body)(void *), unsigned long count)
{
	pthread_t threads[THREADS];
	pthread_attr_t attr;
	unsigned long i;
	cpu_set_t cpus;

	shared.count = 0;
	shared.stop = false;
	MUST(!pthread_barrier_init(&shared.start, NULL, count) && !pthread_attr_init(&attr));
	for (i = 0; i < count; i++) {
		CPU_ZERO(&cpus);
		CPU_SET(i % sysconf(_SC_NPROCESSORS_ONLN), &cpus);
		MUST(!pthread_attr_setaffinity_np(&attr, sizeof(cpus), &cpus));
		MUST(!pthread_create(&threads[i], &attr, body, (void *)i));
	}
	while (i--)
		MUST(!pthread_join(threads[i], NULL));
	pthread_attr_destroy(&attr);
	pthread_barrier_destroy(&shared.start);
}

static void *rekey_and_agree(void *arg)
{
	unsigned long id = (unsigned long)arg, i;
	struct bytes z;

	pthread_barrier_wait(&shared.start);
	for (i = 0; i < (thorough ? 2U : 1U); i++) {
		CHECK_IS(set_secret(shared.fd, shared.curve, shared.d[(id + i) % 2]), 0);
		CHECK_IS(call(shared.fd, ECC_TEST_SHARED_SECRET, shared.pub[0], &z,
			      shared.curve->len), 0);
		CHECK(bytes_equal(z, shared.z[0]) || bytes_equal(z, shared.z[1]));
	}
	return NULL;
}

static void *sign_and_verify(void *arg)
{
	struct bytes digest = bytes_filled((unsigned long)arg, 32), sig;

	pthread_barrier_wait(&shared.start);
	CHECK_IS(call(shared.fd, ECC_TEST_SIGN, digest, &sig, 200), 0);
	CHECK_IS(verify(shared.fd, sig, digest), 0);
	return NULL;
}

static void *claim(void *arg)
{
	int result;

	pthread_barrier_wait(&shared.start);
	result = call(shared.fd, ECC_TEST_SHARED_SECRET, shared.input, NULL, shared.curve->len);
	CHECK(!result || result == -EINVAL);
	shared.count += !result;
	return NULL;
}

/*
 * One CPU makes shared secrets while the other makes public keys, which are some
 * times quicker, in softirqs.  There only a spinlock could be held, and those
 * take turns; so if one were, a shared secret would not see three of them end.
 */
static void *overlap(void *arg)
{
	struct ecc_test_call how = { .op = ECC_TEST_PUBLIC_KEY, .context = ECC_TEST_SOFTIRQ };
	unsigned int seen = 0, tries, before;
	struct bytes out;

	how.out_len = shared.pub[0].len;
	pthread_barrier_wait(&shared.start);
	while (arg && !shared.stop) {
		CHECK_IS(call_as(shared.fd, how, nothing, &out), 0);
		shared.count++;
	}
	if (arg)
		return NULL;

	how.op = ECC_TEST_SHARED_SECRET;
	for (tries = 0; tries < 300 && seen < 20; tries++) {
		before = shared.count;
		CHECK_IS(call_as(shared.fd, how, shared.pub[1], &out), 0);
		seen += shared.count - before >= 3;
	}
	shared.stop = true;
	printf("# overtaken in %u of %u operations\n", seen, tries);
	CHECK(seen == 20);
	return NULL;
}

static void test_overlap(const struct curve *curve)
{
	static const char what[] = "two CPUs serve one transform at once";

	if (sysconf(_SC_NPROCESSORS_ONLN) < 2) {
		report_skip(curve->name, what, "this guest has one CPU");
		return;
	}
	shared.fd = open_agreement(curve);
	CHECK_IS(set_secret(shared.fd, curve, shared.d[0]), 0);
	if (softirq_falls_back(shared.fd, curve)) {
		report_skip(curve->name, what, "softirqs lack SIMD, so a public key is no quicker");
	} else {
		run_threads(overlap, 2);
		report(curve->name, what);
	}
	close(shared.fd);
}

void test_threads(const struct curve *curve)
{
	unsigned int i;

	shared.curve = curve;
	shared.fd = open_agreement(curve);
	for (i = 0; i < 2; i++) {
		shared.d[i] = oracle_private(curve);
		MUST(!set_secret(shared.fd, curve, shared.d[i]));
		MUST(!call(shared.fd, ECC_TEST_PUBLIC_KEY, nothing, &shared.pub[i],
			   set_key(shared.fd, ECC_TEST_MAX_SIZE, nothing)));
		MUST(!call(shared.fd, ECC_TEST_SHARED_SECRET, shared.pub[0], &shared.z[i],
			   curve->len));
	}
	run_threads(rekey_and_agree, THREADS);
	close(shared.fd);

	if (curve->group) {
		shared.fd = open_ours(ECC_TEST_OPEN_DER, "ecdsa-", curve);
		CHECK_IS(set_key(shared.fd, ECC_TEST_SET_PRIV_KEY, shared.d[0]), 0);
		run_threads(sign_and_verify, THREADS);
		close(shared.fd);

		shared.fd = open_ours(ECC_TEST_OPEN_KPP, "ecmqv-", curve);
		shared.input = bytes_join(shared.pub[0], shared.pub[1]);
		for (i = 0; i < (thorough ? 2U : 1U); i++) {
			CHECK_IS(set_secret(shared.fd, curve, shared.d[0]), 0);
			run_threads(claim, THREADS);
			CHECK_IS(shared.count, 1);
		}
		close(shared.fd);
	}
	report(curve->name, "threads share a transform");

	/* On a small curve, the cost of the call itself would hide the difference. */
	if (curve->nid == NID_secp521r1)
		test_overlap(curve);
}
