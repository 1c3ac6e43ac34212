// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Runs in the guest: gives the plugin the kernel's symbols, and so starts it. */
#include <stdio.h>

#include "../channel.h"

int main(void)
{
	char line[1024];

	while (fgets(line, sizeof(line), stdin))
		tell(TELL_SYMBOL, line);
	tell(TELL_WATCH, "");
	return 0;
}
