// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* agent */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/signalfd.h>
#include <time.h>
#include <unistd.h>

#include "tools/ecc-neon/agent/listener.h"
#include "tools/ecc-neon/agent/server.h"
#include "tools/ecc-neon/commands.h"
#include "tools/lib/base/output.h"

#define MAX_NAMES		64
#define WARNINGS_PER_SECOND	10

/* Clients cause the warnings, and must not be able to flood the log. */
static void print_some_warnings(bool is_warning, const char *text)
{
	static unsigned int count;
	static time_t second;
	time_t now = time(NULL);

	count = now == second ? count + 1 : 0;
	second = now;
	if (count < WARNINGS_PER_SECOND)
		print_warning(is_warning, text);
}

/* A descriptor that can be read once it is time to stop. */
static int catch_signals(void)
{
	static const int stoppers[] = { SIGHUP, SIGINT, SIGTERM };
	struct sigaction action;
	sigset_t set;
	int fd;

	signal(SIGPIPE, SIG_IGN);
	sigemptyset(&set);
	/* One that is ignored, as under nohup, stays so. */
	for (size_t i = 0; i < ARRAY_SIZE(stoppers); i++)
		if (!sigaction(stoppers[i], NULL, &action) && action.sa_handler != SIG_IGN)
			sigaddset(&set, stoppers[i]);
	sigprocmask(SIG_BLOCK, &set, NULL);
	fd = signalfd(-1, &set, SFD_CLOEXEC);
	return fd < 0 ? fail("cannot catch signals: %s", strerror(errno)) : fd;
}

/* Returns the descriptor of catch_signals().  For a NULL @path, the socket is systemd's. */
static int start(struct listener *listener, const char *path)
{
	int lock, stop;

	if (!path)
		return listener_adopt(listener) ?: catch_signals();

	/* Of two agents that start together, one must find the other listening. */
	lock = output_lock(path);
	if (lock < 0)
		return -1;
	stop = catch_signals();
	if (stop >= 0 && listener_create(listener, path)) {
		close(stop);
		stop = -1;
	}
	output_unlock(lock);
	return stop;
}

/* A key on a curve that the tools lack is passed over, unless all are. */
static int check_names(const struct served *served, bool is_strict)
{
	size_t others = 0;

	for (size_t i = 0; i < served->count; i++) {
		errno = 0;
		if (!served_check(served, served->names[i]))
			continue;
		if (is_strict && (errno != EPROTONOSUPPORT || ++others == served->count))
			return -1;
		warn("%s", failure());
	}
	return 0;
}

static int agent(struct options *options)
{
	struct served served = { options->place.keyring, options->args, options->nr_args };
	const char *path = listener_is_passed() ? NULL : options->socket;
	struct listener listener;
	int stop, err;

	if (!served.count)
		return usage_error("the key's name is missing");
	if (!path && !listener_is_passed())
		return usage_error("the socket is missing: add --socket PATH");
	/* systemd would start one that fails over and over, and then close the socket for good. */
	if (check_names(&served, path))
		return -1;
	stop = start(&listener, path);
	if (stop < 0)
		return -1;

	note("listening on %s", path ?: "systemd's socket");
	set_listener(print_some_warnings);
	err = server_run(listener.fd, stop, &served);
	listener_close(&listener);
	close(stop);
	return err;
}

const struct command agent_command = {
	"agent", "NAME...", MAX_NAMES, "Serve keys to ssh and sshd, as an SSH agent",
	"It serves its own user and root until it gets a signal, and adds or removes no key.\n"
	"During a rotation it serves NAME.next and NAME.old too.\n",
	OPTIONS({ "socket PATH", "where to listen, unless systemd passes a socket" }, OPTION_FROM),
	agent,
};
