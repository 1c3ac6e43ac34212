// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* The guest's end of the channel. */
#include "../channel.h"

bool channel_muted;

static volatile char bytes[256] __attribute__((aligned(256)));

/* This must store nothing else, so it needs no frame. */
__attribute__((noipa, section(".channel"))) static void send(unsigned char byte)
{
	bytes[byte] = 0;
}

void tell(enum message kind, const char *text)
{
	if (channel_muted)
		return;
	send(kind);
	while (*text && *text != '\n')
		send(*text++);
	send('\n');
}
