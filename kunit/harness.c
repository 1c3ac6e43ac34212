// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <crypto/kpp.h>
#include <linux/module.h>
#include <linux/workqueue.h>

#include "kunit/harness.h"

static const struct vector vectors[] = {
#include "kunit/vectors.h"
};

struct buf *filled(struct kunit *test, u8 byte, size_t len)
{
	struct buf *buf = kunit_kmalloc(test, struct_size(buf, data, len), GFP_KERNEL);

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, buf);
	buf->len = len;
	memset(buf->data, byte, len);
	return buf;
}

struct buf *copied(struct kunit *test, const void *data, size_t len)
{
	struct buf *buf = filled(test, 0, len);

	memcpy(buf->data, data, len);
	return buf;
}

struct buf *pattern(struct kunit *test, u8 first, size_t len)
{
	struct buf *buf = filled(test, 0, len);

	while (len--)
		buf->data[len] = first + len;
	return buf;
}

static u8 digit(char c)
{
	return c <= '9' ? c - '0' : c - 'a' + 10;
}

static struct buf *unhex_to(struct kunit *test, const char *hex, size_t len)
{
	struct buf *buf = filled(test, 0, len);
	size_t digits = strlen(hex), i;

	for (i = 0; i < min(digits, 2 * len); i++)
		buf->data[len - 1 - i / 2] |= digit(hex[digits - 1 - i]) << 4 * (i % 2);
	return buf;
}

struct buf *unhex(struct kunit *test, const char *hex)
{
	return unhex_to(test, hex, strlen(hex) / 2);
}

struct buf *resized(struct kunit *test, const struct buf *a, size_t len)
{
	struct buf *buf = filled(test, 0, len);

	memcpy(buf->data, a->data, min(len, a->len));
	return buf;
}

struct buf *join(struct kunit *test, const struct buf *a, const struct buf *b)
{
	struct buf *buf = resized(test, a, a->len + b->len);

	memcpy(buf->data + a->len, b->data, b->len);
	return buf;
}

struct buf *flipped(struct kunit *test, const struct buf *a, size_t byte)
{
	struct buf *buf = resized(test, a, a->len);

	buf->data[byte] ^= 1;
	return buf;
}

struct buf *parameter(struct fixture *f, const char *hex)
{
	return unhex_to(f->test, hex, f->len);
}

struct buf *point(struct fixture *f, const struct buf *pub)
{
	return join(f->test, filled(f->test, 4, f->curve->kind != EC_MONTGOMERY), pub);
}

struct buf *ecdh_secret(struct fixture *f, const struct buf *key)
{
	const u16 header[] = { CRYPTO_KPP_SECRET_TYPE_ECDH, 6 + key->len, key->len };
	struct buf *buf = filled(f->test, 0, f->curve->kind == EC_MONTGOMERY ? 0 : sizeof(header));

	memcpy(buf->data, header, buf->len);
	return join(f->test, buf, key);
}

int open_driver(struct fixture *f, enum ecc_test_op how, const char *prefix)
{
	struct ecc_test_call open = { .op = how };
	char name[64];

	drive_close(&f->drive);
	open.in_len = scnprintf(name, sizeof(name), "%s%s-ecc-neon%s", prefix, f->curve->name,
				strchr(prefix, '(') ? ")" : "");
	return drive_call(&f->drive, &open, (u8 *)name, NULL);
}

int call(struct fixture *f, enum ecc_test_op op, const struct buf *in, size_t out_len)
{
	struct ecc_test_call made = f->how;

	made.op = op;
	made.in_len = in ? in->len : 0;
	made.out_len = out_len;
	f->out = filled(f->test, UNTOUCHED, out_len);
	drive_call(&f->drive, &made, in ? in->data : NULL, f->out->data);
	f->out_len = made.out_len;
	return made.result;
}

int verify(struct fixture *f, const struct buf *sig, const struct buf *in)
{
	int err;

	f->how.digest_len = in->len;
	err = call(f, ECC_TEST_VERIFY, join(f->test, sig, in), 0);
	f->how.digest_len = 0;
	return err;
}

bool output_is(const struct fixture *f, const struct buf *expected)
{
	size_t len = expected ? expected->len : 0;

	return len <= f->out->len && (!len || !memcmp(f->out->data, expected->data, len)) &&
	       !memchr_inv(f->out->data + len, UNTOUCHED, f->out->len - len);
}

bool next_way(struct fixture *f, unsigned int index)
{
	static const struct ecc_test_call ways[] = {
		{ .src = { { 1, 7, 9 }, 1 }, .dst = { { 3, 1, 8 }, 3 } },
		{ .src = { { 8 }, 5 }, .dst = { { 19 }, 7 }, .context = ECC_TEST_SOFTIRQ },
		{ .context = IS_ENABLED(CONFIG_PREEMPT_RT) ? ECC_TEST_TASK : ECC_TEST_IRQS_OFF },
	};

	memset(&f->how, 0, sizeof(f->how));
	if (index >= ARRAY_SIZE(ways))
		return false;
	f->how = ways[index];
	return true;
}

struct thread {
	struct work_struct work;
	struct fixture fixture;
	int (*run)(struct fixture *f, unsigned int thread);
	unsigned int index;
	int result;
};

static void thread_main(struct work_struct *work)
{
	struct thread *thread = container_of(work, struct thread, work);

	thread->result = thread->run(&thread->fixture, thread->index);
}

int in_parallel(struct fixture *f, int (*work)(struct fixture *f, unsigned int thread))
{
	unsigned int count = min(num_online_cpus() + 1, 8U), i;
	struct thread *threads = kunit_kzalloc(f->test, count * sizeof(*threads), GFP_KERNEL);
	struct workqueue_struct *queue;
	int sum = 0;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(f->test, threads);
	queue = alloc_workqueue("ecc_neon_kunit", WQ_UNBOUND, count);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(f->test, queue);

	/* Each gets a copy of the fixture, and so the same transform. */
	for (i = 0; i < count; i++) {
		threads[i].fixture = *f;
		threads[i].run = work;
		threads[i].index = i;
		INIT_WORK(&threads[i].work, thread_main);
		queue_work(queue, &threads[i].work);
	}
	destroy_workqueue(queue);
	for (i = 0; i < count; i++)
		sum += threads[i].result;
	return sum;
}

void fixture_init(struct fixture *f, struct kunit *test, const struct ec_curve *curve)
{
	unsigned int i;

	*f = (struct fixture){ .test = test, .curve = curve, .len = ec_field_len(curve) };
	for (i = 0; i < ARRAY_SIZE(vectors); i++)
		if (!strcmp(vectors[i].name, curve->name))
			f->vector = &vectors[i];
	KUNIT_ASSERT_NOT_ERR_OR_NULL_MSG(test, f->vector, "no vector for %s", curve->name);

	f->d = unhex(test, f->vector->d);
	f->pub = unhex(test, f->vector->pub);
	f->d2 = unhex(test, f->vector->d2);
	f->pub2 = unhex(test, f->vector->pub2);
	f->z = unhex(test, f->vector->z ?: "");
}

void run_on_curves(struct kunit *test, bool (*setup)(struct fixture *f),
		   void (*body)(struct fixture *f))
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	const struct ec_curve *curve;
	unsigned int i, ran = 0;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, f);
	test->priv = f;
	for (i = 0; (curve = ec_curve_at(i)); i++) {
		fixture_init(f, test, curve);
		if (setup(f)) {
			body(f);
			ran++;
		}
		drive_close(&f->drive);
	}
	if (!ran)
		kunit_skip(test, "not on any curve of this build and kernel");
}

void fixture_exit(struct kunit *test)
{
	struct fixture *f = test->priv;

	if (f)
		drive_close(&f->drive);
}

kunit_test_suites(&ecc_kpp_suite, &ecc_mqv_suite, &ecc_ecdsa_suite, &ecc_ed25519_suite,
		  &ecc_hpke_suite);

MODULE_DESCRIPTION("KUnit tests for ecc_neon");
MODULE_LICENSE("Dual BSD/GPL");
