// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Fails the first allocation of a call, then the second, and so on until there are no more.
 *
 *	allocations load MODULE [MOST]		the loading of ecc_neon.ko, or of a copy
 *	allocations sockets MODULE		the loading of ecc_neon_afalg.ko
 *	allocations first-use MODULE CURVE	the call that builds the curve's tables
 *	allocations no-table MODULE CURVE	the same, when only kvmalloc() fails
 *	allocations jobs MODULE CURVE		each step of each job
 *
 * The call must say that memory ran out, or else give the right answer; and the next
 * one must work.  If not, the program ends with status 1.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "test/stress/job.h"
#include "test/stress/loader.h"

#define FAIL_PAGES	"/sys/kernel/debug/fail_page_alloc/probability"

/* A failed load is followed by one that gets further, and now and then by a whole one. */
#define WHOLE_LOAD_EVERY	64

static const char *module;
static unsigned int countdown, failed, refused;
static int fail_nth;

/* The countdown runs in the calls under test, and not in this program's others. */
static void arm(bool before)
{
	char text[16] = "";

	if (!countdown)
		return;
	if (before) {
		MUST(pwrite(fail_nth, text, sprintf(text, "%u", countdown), 0) > 0);
		return;
	}
	MUST(pread(fail_nth, text, sizeof(text) - 1, 0) > 0 && pwrite(fail_nth, "0", 1, 0) > 0);
	countdown = atoi(text);
}

static void must_work(const char *what, const char *when, int ret)
{
	if (ret)
		errx(1, "%s: %s: %s", what, when, strerror(-ret));
}

/* Judge a call that was to lose its @nth allocation.  Returns whether it had that many. */
static bool was_hit(const char *what, unsigned int nth, int ret)
{
	bool hit = !countdown;

	countdown = 0;
	if (!hit) {
		must_work(what, "fails though no allocation did", ret);
		return false;
	}
	/* The last two are how the socket layer puts it. */
	if (ret && ret != -ENOMEM && ret != -ENOBUFS && ret != -ENFILE)
		errx(1, "%s: allocation %u gives the wrong error: %s", what, nth, strerror(-ret));
	failed++;
	refused += !!ret;
	return true;
}

static void load(void)
{
	must_work(module, "loading", module_load(module, ""));
}

static void unload(void)
{
	module_unload("ecc_neon_afalg");
	module_unload("ecc_neon");
}

static struct job find_job(const char *name, enum way way, int use)
{
	const struct curve *curve = oracle_curve(name);
	unsigned int number;
	struct job job;

	MUST(curve);
	job_prepare(curve);
	for (number = 0; number < NR_JOBS; number++)
		if (job_init(&job, curve, number) && job.handle.way == way && job.handle.use == use)
			return job;
	errx(2, "%s has no such job", name);
}

static int whole_job(struct job job)
{
	int ret = job_open(&job) ?: job_work(&job);

	job_close(&job);
	return ret;
}

/* The last type's directory, the last curve's algorithm and the key parser come late in a load. */
static void check_loaded(void)
{
	must_work(module, "sysfs",
		  access("/sys/module/ecc_neon/curves/mlkem1024-p384", F_OK) ? -errno : 0);
	must_work(module, "after loading",
		  whole_job(find_job("m221", BY_TASK, ECC_NEON_USE_DECRYPT)) ?:
		  whole_job(find_job("m221", BY_KEYCTL, ECC_NEON_USE_DERIVE)));
}

static void sweep_load(unsigned int most)
{
	unsigned int nth;
	bool hit = true;
	int ret;

	for (nth = 1; hit && nth <= most; nth++) {
		countdown = nth;
		ret = module_load(module, "");
		hit = was_hit(module, nth, ret);
		if (ret && nth % WHOLE_LOAD_EVERY)
			continue;
		if (ret)
			load();
		check_loaded();
		unload();
	}
}

static void sweep_sockets(void)
{
	struct job kpp = find_job("nist-p192", BY_SOCKET, ECC_NEON_USE_DERIVE);
	struct job akcipher = find_job("nist-p192", BY_SOCKET, ECC_NEON_USE_SIGN);
	unsigned int nth;
	bool hit = true;
	int ret, second;

	load();
	for (nth = 1; hit; nth++) {
		countdown = nth;
		ret = module_load("ecc_neon_afalg.ko", "");
		hit = was_hit("ecc_neon_afalg", nth, ret);
		if (ret)
			must_work("ecc_neon_afalg", "the next load",
				  module_load("ecc_neon_afalg.ko", ""));
		must_work(job_name(&kpp), "after loading", whole_job(kpp));
		/* Once the first type is there, the module stays even if the second is not. */
		second = whole_job(akcipher);
		if (!hit || ret || second != -ENOENT)
			must_work(job_name(&akcipher), "after loading", second);
		module_unload("ecc_neon_afalg");
	}
}

static void sweep_step(struct job *job, const struct step *step, bool first_use)
{
	unsigned int nth;
	bool hit = true;
	char what[128];
	int ret;

	snprintf(what, sizeof(what), "%s: %s", job_name(job), step->name);
	for (nth = 1; hit; nth++) {
		if (first_use) {
			job_close(job);
			unload();
			load();
		}
		countdown = nth;
		ret = step->run(job);
		hit = was_hit(what, nth, ret);
		if (ret)
			must_work(what, "the next call", step->run(job));
		if (first_use)
			must_work(what, "the calls after it", job_work(job));
	}
}

static void sweep_first_use(const char *name)
{
	bool signs = oracle_curve(name) && oracle_curve(name)->group;
	struct job job = find_job(name, BY_TASK, signs ? ECC_NEON_USE_SIGN : ECC_NEON_USE_DERIVE);

	sweep_step(&job, job_steps, true);
	job_close(&job);
}

static void fail_pages(const char *percent)
{
	int fd = open(FAIL_PAGES, O_WRONLY);

	MUST(fd >= 0 && write(fd, percent, strlen(percent)) > 0 && !close(fd));
}

/* kvmalloc() outlives one failure by trying another way, so here it gets no page at all. */
static void deny_table(const char *name)
{
	struct job job = find_job(name, BY_TASK, ECC_NEON_USE_DERIVE);
	int ret;

	load();
	fail_pages("100");
	ret = job_open(&job);
	fail_pages("0");
	was_hit(job_name(&job), 1, ret);
	job_close(&job);
	must_work(job_name(&job), "the next call", whole_job(job));
}

static void sweep_jobs(const char *name)
{
	struct job job = find_job(name, BY_TASK, ECC_NEON_USE_DERIVE);
	const struct curve *curve = job.curve;
	const struct step *step;
	unsigned int number;

	load();
	must_work("ecc_neon_afalg", "loading", module_load("ecc_neon_afalg.ko", ""));
	for (number = 0; number < NR_JOBS; number++) {
		/* The countdown is a task's.  With interrupts off, the same allocations are made. */
		if (!job_init(&job, curve, number) || job.handle.way == BY_SOFTIRQ)
			continue;
		/* What only a first call allocates would shift the count. */
		must_work(job_name(&job), "with no failure", whole_job(job));
		for (step = job_steps; step->name; step++)
			if (step->applies(&job))
				sweep_step(&job, step, false);
		job_close(&job);
	}
}

/* The oracle has no ML-KEM, so these steps only show that a key opens what it sealed. */
static const char kem_message[] = "message";
static struct bytes kem_sealed;

static int kem_open(struct job *job)
{
	struct secret seed = { ECC_NEON_KIND_PRIVATE, 32 };
	int ret;

	job_close(job);
	ret = handle_open(&job->handle, &seed);
	job->is_open = !ret;
	return ret;
}

static int kem_encrypt(struct job *job)
{
	int ret = handle_run(&job->handle, ECC_NEON_OP_ENCRYPT, kem_message, sizeof(kem_message),
			     kem_sealed.b);

	kem_sealed.len = ret < 0 ? 0 : ret;
	return ret < 0 ? ret : 0;
}

static int kem_decrypt(struct job *job)
{
	uint8_t out[RESULT_ROOM];
	int ret = handle_run(&job->handle, ECC_NEON_OP_DECRYPT, kem_sealed.b, kem_sealed.len, out);

	MUST(ret < 0 || (ret == sizeof(kem_message) && !memcmp(out, kem_message, ret)));
	return ret < 0 ? ret : 0;
}

static void sweep_hybrid(const char *name)
{
	static const struct step steps[] = {
		{ "open", kem_open }, { "encrypt", kem_encrypt }, { "decrypt", kem_decrypt },
	};
	const struct curve named = { .name = name };
	struct job job = {
		.handle = { BY_KEYCTL, ECC_NEON_USE_DECRYPT, name },
		.curve = &named,
		.kind = ECC_NEON_KIND_PRIVATE,
	};
	unsigned int i;

	load();
	must_work(name, "with no failure", kem_open(&job) ?: kem_encrypt(&job) ?: kem_decrypt(&job));
	for (i = 0; i < sizeof(steps) / sizeof(*steps); i++)
		sweep_step(&job, &steps[i], false);
	job_close(&job);
}

int main(int argc, char **argv)
{
	const char *command = argc > 2 ? argv[1] : "";

	fail_nth = open("/proc/self/fail-nth", O_RDWR | O_CLOEXEC);
	MUST(fail_nth >= 0);
	around_call = arm;
	random_seed("allocations");
	module = argc > 2 ? argv[2] : NULL;

	if (!strcmp(command, "load"))
		sweep_load(argc > 3 ? atoi(argv[3]) : UINT_MAX);
	else if (!strcmp(command, "sockets"))
		sweep_sockets();
	else if (!strcmp(command, "first-use") && argc > 3)
		sweep_first_use(argv[3]);
	else if (!strcmp(command, "no-table") && argc > 3)
		deny_table(argv[3]);
	else if (!strcmp(command, "jobs") && argc > 3)
		sweep_jobs(argv[3]);
	else if (!strcmp(command, "hybrid") && argc > 3)
		sweep_hybrid(argv[3]);
	else
		errx(2, "usage: allocations load|sockets|first-use|no-table|jobs|hybrid MODULE [CURVE]");
	unload();
	if (!refused)
		errx(1, "no call failed, so nothing was shown");
	printf("%u failed, %u with an error\n", failed, refused);
	return 0;
}
