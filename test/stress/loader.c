// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "test/stress/loader.h"
#include "test/stress/ways.h"

#define PATIENCE_SECONDS	180

int module_load(const char *file, const char *parameters)
{
	struct utsname kernel;
	char path[PATH_MAX];
	int fd, ret;

	uname(&kernel);
	snprintf(path, sizeof(path), "/lib/modules/%s/%s", kernel.release, file);
	fd = open(strchr(file, '/') ? file : path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		err(2, "%s", file);
	ret = watched_call(0, SYS_finit_module, fd, (long)parameters, 0, 0, 0);
	close(fd);
	return ret;
}

void module_unload(const char *name)
{
	time_t limit = time(NULL) + PATIENCE_SECONDS;

	while (syscall(SYS_delete_module, name, O_NONBLOCK) && errno != ENOENT) {
		if (errno != EWOULDBLOCK || time(NULL) > limit)
			err(1, "%s does not unload", name);
		usleep(20000);
	}
}
