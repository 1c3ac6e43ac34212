/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * A job is the life of one key, in steps whose answers are checked with libcrypto.  A
 * step returns zero or a negative errno, and a wrong answer ends the program.
 */
#ifndef ECC_TEST_STRESS_JOB_H
#define ECC_TEST_STRESS_JOB_H

#include "test/module/oracle.h"
#include "test/stress/ways.h"

#define NR_SAMPLES	2

struct job {
	struct handle handle;
	const struct curve *curve;
	uint32_t kind;		/* ECC_NEON_KIND_* */
	unsigned int sample;	/* which of the curve's keys */
	bool any_sample;	/* another thread is changing that */
	bool is_open;
	bool spent;		/* MQV's ephemeral key has served */
	struct bytes pub;	/* of a key that the kernel made, once it is known */
};

struct step {
	const char *name;
	int (*run)(struct job *job);
	bool (*applies)(const struct job *job);
};

/* In an order that works, the first being job_open().  Each can be repeated. */
extern const struct step job_steps[];

/* Work out a curve's samples, and make the source for provisioning, before any fork(). */
void job_prepare(const struct curve *curve);

/* Jobs are numbered from 0; job_init() is false for those that the module does not offer. */
#define NR_JOBS		(NR_WAYS * USE_MQV * 4)
bool job_init(struct job *job, const struct curve *curve, unsigned int number);

/* Closes the job first, if it is open. */
int job_open(struct job *job);
void job_close(struct job *job);

/* Change to the next sample: in place on the crypto API, and otherwise by opening anew. */
int job_rekey(struct job *job);

/* Every step after the first, up to an error. */
int job_work(struct job *job);

const char *job_name(const struct job *job);

#endif
