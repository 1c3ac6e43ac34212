// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/mutex.h>
#include <linux/sched/signal.h>
#include <linux/timekeeping.h>

#include "api/keys/registry.h"
#include "api/rsa/key.h"
#include "api/rsa/schemes.h"
#include "api/rsa/types.h"

/* Few, since one takes a small core up to half a second. */
#define TIMED_RUNS	3

static struct rsa_type {
	struct ecc_type type;
	struct rsa_engine *engine;
} types[] = {
	{ .type = { .name = "rsa2048", .bits = 2048 } },
	{ .type = { .name = "rsa3072", .bits = 3072 } },
	{ .type = { .name = "rsa4096", .bits = 4096 } },
};

static enum ecc_level level_ceiling;
static DEFINE_MUTEX(engine_lock);	/* held while an engine is being made */

static struct rsa_engine **engine_slot(struct ecc_type *type)
{
	return &container_of(type, struct rsa_type, type)->engine;
}

struct rsa_engine *ecc_rsa_engine(struct ecc_type *type)
{
	/* Pairs with the release in rsa_prepare(). */
	return smp_load_acquire(engine_slot(type));
}

static int rsa_prepare(struct ecc_type *type)
{
	struct rsa_engine *engine;

	if (ecc_rsa_engine(type))
		return 0;

	mutex_lock(&engine_lock);
	engine = *engine_slot(type) ?: rsa_engine_create(type->bits, level_ceiling);
	if (!IS_ERR(engine))
		/* Whoever sees the pointer must see the engine. */
		smp_store_release(engine_slot(type), engine);
	mutex_unlock(&engine_lock);
	return PTR_ERR_OR_ZERO(engine);
}

static void rsa_status(struct ecc_type *type, struct ecc_status *status)
{
	struct rsa_engine *engine = ecc_rsa_engine(type);

	status->level = engine ? rsa_engine_level(engine) : rsa_level_for(level_ceiling);
	if (engine)
		status->served[status->level] = rsa_engine_served(engine, status->level);
}

static int rsa_time(struct ecc_type *type, unsigned int index, struct ecc_timing *timing)
{
	int err = rsa_prepare(type);
	u64 least = U64_MAX, start;
	struct rsa_trial trial;
	unsigned int run;

	for (run = 0; run < TIMED_RUNS && !err; run++) {
		start = ktime_get_ns();
		err = fatal_signal_pending(current) ? -EINTR :
		      rsa_engine_try(ecc_rsa_engine(type), level_ceiling, index, &trial);
		least = min(least, ktime_get_ns() - start);
	}
	if (!err)
		*timing = (struct ecc_timing){ trial.name, trial.level, trial.chosen, least };
	return err;
}

/* The kernel does not search for primes, so there is neither generate nor derive. */
static const struct ecc_type_ops rsa_ops = {
	.import_public	= ecc_rsa_import_public,
	.import_private	= ecc_rsa_import_private,
	.complete	= ecc_rsa_complete,
	.export_public	= ecc_rsa_export_public,
	.export_private	= ecc_rsa_export_private,
	.parse_pkcs8	= ecc_rsa_parse_pkcs8,
	.parse_file	= ecc_rsa_parse_pkcs1,
	.prepare	= rsa_prepare,
	.status		= rsa_status,
	.time		= rsa_time,
};

int ecc_rsa_init(enum ecc_level ceiling)
{
	unsigned int i;

	level_ceiling = ceiling;
	for (i = 0; i < ARRAY_SIZE(types); i++) {
		struct ecc_type *type = &types[i].type;

		ecc_rsa_describe(type);
		type->ops = &rsa_ops;
		type->signer = &ecc_rsa_signer;
		type->cipher = &ecc_rsa_cipher;
		type->data_size = sizeof(struct ecc_rsa_key) + type->private_len;
		if (i)
			types[i - 1].type.next = type;
	}
	return ecc_types_register(&types[0].type);
}

void ecc_rsa_exit(void)
{
	unsigned int i;

	for (i = 0; i < ARRAY_SIZE(types); i++) {
		ecc_type_unregister(&types[i].type);
		rsa_engine_destroy(types[i].engine);
	}
}
