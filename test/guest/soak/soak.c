// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * soak MODULE SECONDS [CURVE]: every kind of work at once, in rounds.
 *
 * A round starts its workers, loads the modules under them, kills some of them again and
 * again, and unloads the modules while they still call.  It has a few curves, so that
 * workers meet in each one's first use.  A wrong answer or an error ends the program;
 * otherwise it prints how often each thing happened.
 */
#include <errno.h>
#include <linux/keyctl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "test/stress/job.h"
#include "test/stress/loader.h"

#define ROUND_SECONDS	25
#define ROUND_CURVES	3
#define WATCHER_SPINS	1000000

/* The workers from FIRST_VICTIM on get killed. */
enum { WATCHER, FIRST_VICTIM = 4, NR_WORKERS = 6 };

enum phase { LOADING, LOADED, UNLOADING, OVER };

/* After one for the jobs that were finished by each way. */
enum tally { REKEYED = NR_WAYS, RACED, REVOKED, KILLED, ABSENT, SPUN, LOADS, SIMD, NR_TALLIES };

static const char * const tally_names[NR_TALLIES] = {
	[REKEYED] = "rekeyed", [RACED] = "rekeyed-in-use", [REVOKED] = "revoked-in-use",
	[KILLED] = "killed-in-a-call", [ABSENT] = "found-no-module", [SPUN] = "vector-watches",
	[LOADS] = "loads", [SIMD] = "simd-operations",
};

static struct {
	atomic_uint phase;
	atomic_bool calling[NR_WORKERS];
	atomic_ulong tallies[NR_TALLIES];
} *shared;

static const struct curve *curves[ROUND_CURVES];
static pid_t workers[NR_WORKERS];
static unsigned int self;

/* A second thread, which does something to a key that the first is using. */
struct meddler {
	struct job job;
	pthread_t thread;
	unsigned int delay;
	int command;
	atomic_bool started, stop;
};

static void must_work(const struct job *job, int ret)
{
	if (ret)
		errx(1, "%s: %s", job_name(job), strerror(-ret));
}

static void *keep_rekeying(void *arg)
{
	struct meddler *m = arg;

	while (!m->stop) {
		must_work(&m->job, job_rekey(&m->job));
		usleep(m->delay / 8);
	}
	return NULL;
}

static void *revoke_later(void *arg)
{
	struct meddler *m = arg;

	usleep(m->delay);
	m->started = true;
	if (syscall(SYS_keyctl, m->command, m->job.handle.id))
		err(1, "%s: revoking", job_name(&m->job));
	m->stop = true;
	return NULL;
}

/* Each answer must be that of one key or the other. */
static void race_with_rekeying(struct job *job)
{
	struct meddler m = { *job, .delay = random_below(100000) };

	job->any_sample = true;
	MUST(!pthread_create(&m.thread, NULL, keep_rekeying, &m));
	must_work(job, job_work(job) ?: job_work(job));
	m.stop = true;
	MUST(!pthread_join(m.thread, NULL));
	shared->tallies[RACED]++;
}

/* Answers are right until the key is gone, and then there are none. */
static void race_with_revocation(struct job *job)
{
	struct meddler m = {
		*job, .delay = random_below(100000),
		.command = random_below(2) ? KEYCTL_REVOKE : KEYCTL_INVALIDATE,
	};
	bool gone;
	int ret;

	MUST(!pthread_create(&m.thread, NULL, revoke_later, &m));
	do {
		gone = m.stop;
		ret = job_work(job);
	} while (!ret && !gone);
	if (!ret)
		errx(1, "%s: works after its revocation", job_name(job));
	/* The search for a possessed key skips one that has just been invalidated. */
	if (!m.started || (ret != -EKEYREVOKED && ret != -ENOKEY && ret != -EACCES))
		must_work(job, ret);
	MUST(!pthread_join(m.thread, NULL));
	shared->tallies[REVOKED]++;
}

static void one_job(void)
{
	bool loaded = shared->phase == LOADED;
	struct job job;
	int ret;

	while (!job_init(&job, curves[random_below(ROUND_CURVES)], random_below(NR_JOBS)))
		;
	job.sample = random_below(NR_SAMPLES);
	ret = job_open(&job);
	if (ret == (job.handle.way == BY_KEYCTL ? -EBADMSG : -ENOENT) &&
	    !(loaded && shared->phase == LOADED)) {
		shared->tallies[ABSENT]++;
		return;
	}
	must_work(&job, ret ?: job_work(&job));

	if (job.handle.way == BY_KEYCTL) {
		if (random_below(2))
			race_with_revocation(&job);
	} else if (job.handle.way != BY_SOCKET && loaded) {
		must_work(&job, job_rekey(&job) ?: job_work(&job));
		shared->tallies[REKEYED]++;
		if (job.kind == ECC_NEON_KIND_PRIVATE && job.handle.use <= ECC_NEON_USE_DERIVE)
			race_with_rekeying(&job);
	}
	job_close(&job);
	shared->tallies[job.handle.way]++;
}

/* Every call watches the vector registers.  This also holds them while others interrupt. */
static void watch_vectors(void)
{
	watched_call(WATCHER_SPINS, SYS_getpid, 0, 0, 0, 0, 0);
	shared->tallies[SPUN]++;
	usleep(50000);
}

static void note_call(bool before)
{
	shared->calling[self] = before;
}

static void start_worker(unsigned int index)
{
	static unsigned int started;
	char seed[16];

	snprintf(seed, sizeof(seed), "%u", started++);
	shared->calling[index] = false;
	workers[index] = fork();
	MUST(workers[index] >= 0);
	if (workers[index])
		return;

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	self = index;
	around_call = note_call;
	random_seed(seed);
	while (shared->phase != OVER) {
		if (index == WATCHER)
			watch_vectors();
		else
			one_job();
		/* Leave gaps for the unloading to find. */
		if (shared->phase != LOADED)
			usleep(random_below(1000000));
	}
	_exit(0);
}

/* Returns whether the worker has ended, which must be with @expected. */
static bool reap(unsigned int index, int options, int expected)
{
	int status;

	if (!waitpid(workers[index], &status, options))
		return false;
	if (status != expected)
		errx(1, "a worker ended with wait status %#x", status);
	return true;
}

static void kill_a_victim(void)
{
	unsigned int index = FIRST_VICTIM + random_below(NR_WORKERS - FIRST_VICTIM);

	if (!shared->calling[index])
		return;
	kill(workers[index], SIGKILL);
	reap(index, 0, SIGKILL);
	shared->tallies[KILLED] += shared->calling[index];
	start_worker(index);
}

static void count_simd(const struct curve *curve)
{
	unsigned long served;
	char path[80];
	FILE *file;

	snprintf(path, sizeof(path), "/sys/module/ecc_neon/curves/%s/served_simd", curve->name);
	file = fopen(path, "r");
	MUST(file && fscanf(file, "%lu", &served) == 1);
	fclose(file);
	shared->tallies[SIMD] += served;
}

static void run_round(const char *module, const char *parameters, time_t seconds)
{
	unsigned int i;
	time_t end;
	int ret;

	shared->phase = LOADING;
	for (i = 0; i < NR_WORKERS; i++)
		start_worker(i);
	ret = module_load(module, parameters) ?: module_load("ecc_neon_afalg.ko", "");
	if (ret)
		errx(1, "loading: %s", strerror(-ret));
	shared->phase = LOADED;

	for (end = time(NULL) + seconds; time(NULL) < end; usleep(random_below(600000))) {
		for (i = 0; i < NR_WORKERS; i++)
			MUST(!reap(i, WNOHANG, 0));
		kill_a_victim();
	}
	for (i = 0; i < ROUND_CURVES; i++)
		if (!i || curves[i] != curves[0])
			count_simd(curves[i]);

	shared->phase = UNLOADING;
	module_unload("ecc_neon_afalg");
	module_unload("ecc_neon");
	shared->phase = OVER;
	for (i = 0; i < NR_WORKERS; i++)
		reap(i, 0, 0);
	shared->tallies[LOADS]++;
}

/* A prime curve in every round, for they have all uses; the others come in turn. */
static void choose_curves(const char *only)
{
	static unsigned int next_prime, next;
	unsigned int i;

	for (i = 0; i < ROUND_CURVES; i++) {
		unsigned int *index = i ? &next : &next_prime;

		do {
			curves[i] = oracle_curve_at((*index)++);
			if (!curves[i])
				*index = 0;
		} while (!curves[i] || !i == !!strncmp(curves[i]->name, "nist-p", 6));
		if (only)
			curves[i] = oracle_curve(only);
		MUST(curves[i]);
		job_prepare(curves[i]);
	}
}

int main(int argc, char **argv)
{
	static const char * const backends[] = { "", "", "backend=scalar", "", "", "backend=generic" };
	unsigned int round = 0, i;
	time_t end, left;

	if (argc < 3 || atoi(argv[2]) <= 0)
		errx(2, "usage: soak MODULE SECONDS [CURVE]");
	shared = mmap(NULL, sizeof(*shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
		      -1, 0);
	MUST(shared != MAP_FAILED);
	random_seed("soak");

	for (end = time(NULL) + atoi(argv[2]); (left = end - time(NULL)) > 0; round++) {
		choose_curves(argv[3]);
		run_round(argv[1], backends[round % ARRAY_SIZE(backends)],
			  left < ROUND_SECONDS ? left : ROUND_SECONDS);
	}
	for (i = 0; i < NR_TALLIES; i++)
		printf("%s%s %lu\n", i < NR_WAYS ? "jobs-by-" : "",
		       i < NR_WAYS ? way_names[i] : tally_names[i], (unsigned long)shared->tallies[i]);
	return 0;
}
