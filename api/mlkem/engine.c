// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <linux/mutex.h>
#include <linux/sched/signal.h>
#include <linux/timekeeping.h>

#include "api/mlkem/engine.h"

#define TIMED_RUNS	9

static DEFINE_MUTEX(engine_lock);	/* held while an engine is being made */

int ecc_mlkem_prepare(struct ecc_type *type)
{
	struct ecc_mlkem_type *own = ecc_mlkem_type_of(type);
	struct mlkem_engine *engine;

	if (ecc_mlkem_engine(type))
		return 0;

	mutex_lock(&engine_lock);
	engine = own->engine ?: mlkem_engine_create(ecc_mlkem_rank(type), own->ceiling);
	if (!IS_ERR(engine))
		/* Whoever sees the pointer must see the engine. */
		smp_store_release(&own->engine, engine);
	mutex_unlock(&engine_lock);
	return PTR_ERR_OR_ZERO(engine);
}

void ecc_mlkem_status(struct ecc_type *type, struct ecc_status *status)
{
	struct mlkem_engine *engine = ecc_mlkem_engine(type);

	if (!engine) {
		status->level = mlkem_level_for(ecc_mlkem_type_of(type)->ceiling);
		return;
	}
	status->level = mlkem_engine_level(engine);
	status->served[status->level] = mlkem_engine_served(engine, status->level);
}

int ecc_mlkem_time(struct ecc_type *type, unsigned int index, struct ecc_timing *timing)
{
	enum ecc_level ceiling = ecc_mlkem_type_of(type)->ceiling;
	int err = ecc_mlkem_prepare(type);
	u64 least = U64_MAX, start;
	struct mlkem_trial trial;
	unsigned int run;

	for (run = 0; run < TIMED_RUNS && !err; run++) {
		start = ktime_get_ns();
		err = fatal_signal_pending(current) ? -EINTR :
		      mlkem_engine_try(ecc_mlkem_engine(type), ceiling, index, &trial);
		least = min(least, ktime_get_ns() - start);
	}
	if (!err)
		*timing = (struct ecc_timing){ trial.name, trial.level, trial.chosen, least };
	return err;
}
