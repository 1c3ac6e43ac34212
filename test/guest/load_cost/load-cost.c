// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * load-cost FILE: load a module, and print for how many microseconds the one CPU was
 * busy, in whichever task.  A thread of the lowest priority takes all the other time.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static _Noreturn void *idle(void *unused)
{
	for (;;)
		;
}

static long long microseconds(clockid_t clock)
{
	struct timespec now;

	if (clock_gettime(clock, &now))
		err(2, "clock_gettime");
	return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static long long busy(clockid_t idle_clock)
{
	return microseconds(CLOCK_MONOTONIC) - microseconds(idle_clock);
}

int main(int argc, char **argv)
{
	const struct sched_param lowest = { 0 };
	clockid_t idle_clock;
	pthread_t thread;
	long long start;
	int fd;

	if (argc != 2)
		errx(2, "usage: load-cost FILE");
	fd = open(argv[1], O_RDONLY);
	if (fd < 0)
		err(2, "%s", argv[1]);
	if (pthread_create(&thread, NULL, idle, NULL) ||
	    pthread_setschedparam(thread, SCHED_IDLE, &lowest) ||
	    pthread_getcpuclockid(thread, &idle_clock))
		errx(2, "cannot start the idle thread");

	start = busy(idle_clock);
	if (syscall(SYS_finit_module, fd, "", 0))
		err(2, "%s", argv[1]);
	/* For what the load has left to other threads. */
	usleep(50000);
	printf("%lld\n", busy(idle_clock) - start);
	return 0;
}
