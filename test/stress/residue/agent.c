// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * Does what search.py writes into a page of this guest's memory.  Keys go from that page
 * straight to the kernel, so this program leaves no copy of them.
 */
#include <err.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <linux/keyctl.h>
#include <unistd.h>

#include "test/stress/ways.h"

#define THREAD_STACK	(128 << 10)

enum command { READY, OPEN, RUN, CLOSE, SHELL, STOP };

/* As Mailbox in search.py. */
static struct {
	char magic[16];
	atomic_uint command;
	int32_t result;
	uint32_t way, use, op, len;
	char curve[24];
	struct secret secret;
	uint8_t in[RESULT_ROOM], out[RESULT_ROOM];
} *box;

static struct handle handle;
static atomic_bool done;

static int module_users(void)
{
	FILE *file = fopen("/sys/module/ecc_neon/refcnt", "r");
	int count;

	if (!file || fscanf(file, "%d", &count) != 1)
		errx(2, "cannot read the module's refcnt");
	fclose(file);
	return count;
}

/* A thread for each call, which then stays, so that nothing covers what is on its kernel stack. */
static _Noreturn void *call(void *unused)
{
	if (box->command == OPEN)
		box->result = handle_open(&handle, &box->secret);
	else
		box->result = handle_run(&handle, box->op, box->in, box->len, box->out);
	done = true;
	for (;;)
		pause();
}

static void call_in_thread(void)
{
	pthread_attr_t attr;
	pthread_t thread;

	done = false;
	if (pthread_attr_init(&attr) || pthread_attr_setstacksize(&attr, THREAD_STACK) ||
	    pthread_create(&thread, &attr, call, NULL))
		errx(2, "cannot start a thread");
	while (!done)
		usleep(5000);
}

static void serve(void)
{
	box->result = 0;
	if (box->command == SHELL) {
		box->result = system((char *)box->in);
	} else if (box->command == CLOSE) {
		/* A key is destroyed a little later.  The one user left is ecc_neon_afalg. */
		handle_close(&handle);
		while (module_users() > 1)
			usleep(5000);
	} else {
		if (box->command == OPEN)
			handle = (struct handle){ box->way, box->use, box->curve };
		call_in_thread();
	}
}

int main(void)
{
	box = mmap(NULL, sizeof(*box), PROT_READ | PROT_WRITE,
		   MAP_SHARED | MAP_ANONYMOUS | MAP_LOCKED, -1, 0);
	if (box == MAP_FAILED)
		err(2, "mmap");
	/* Threads share only a process keyring that is older than they are. */
	if (syscall(SYS_keyctl, KEYCTL_GET_KEYRING_ID, KEY_SPEC_PROCESS_KEYRING, 1) < 0)
		err(2, "keyctl");
	snprintf(box->magic, sizeof(box->magic), "mailbox of %zu", sizeof(*box));

	for (;;) {
		while (box->command == READY)
			usleep(5000);
		if (box->command == STOP)
			return 0;
		serve();
		box->command = READY;
	}
}
