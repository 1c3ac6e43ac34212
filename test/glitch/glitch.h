/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Between a program under "qemu-user -singlestep" and plugin.c.  The program calls getpid()
 * with GLITCH_MAGIC, a command and a number as arguments, which the kernel ignores.
 */
#ifndef ECC_TEST_GLITCH_H
#define ECC_TEST_GLITCH_H

#define GLITCH_MAGIC	0x676c6974

enum glitch_command {
	/* Count instructions from the next system call on, and raise SIGUSR1 after so many. */
	GLITCH_AFTER,
	/* Stop, and write the count as an unsigned int to this descriptor, unless it is 0. */
	GLITCH_STOP,
};

#endif
