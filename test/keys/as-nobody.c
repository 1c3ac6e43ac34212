// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* as-nobody COMMAND: run a shell command as a user without privileges. */
#include <stdio.h>
#include <unistd.h>

#define NOBODY 65534

int main(int argc, char **argv)
{
	if (argc != 2) {
		fputs("usage: as-nobody COMMAND\n", stderr);
		return 2;
	}
	if (!setgid(NOBODY) && !setuid(NOBODY))
		execl("/bin/sh", "sh", "-c", argv[1], NULL);
	perror("as-nobody");
	return 2;
}
