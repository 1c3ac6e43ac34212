/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * How the guest talks to the plugin, which sees addresses but no values.  Code in the
 * page at CHANNEL_PAGE sends a byte by storing to an address that ends in that byte.
 * A message is a line, whose first character is one of these.
 */
#ifndef ECC_TEST_CT_CHANNEL_H
#define ECC_TEST_CT_CHANNEL_H

#include <stdbool.h>

#define CHANNEL_PAGE	0x1ec0000	/* suite.toml tells the linker */

enum message {
	TELL_SYMBOL	= 's',	/* and a line of /proc/kallsyms */
	TELL_WATCH	= 'w',	/* those were all; they replace any earlier ones */
	TELL_SUBJECT	= 'n',	/* and a name: what follows is compared with nothing before */
	TELL_ROUND	= 'r',	/* the slab objects that exist now will not move */
	TELL_BEGIN	= 'b',	/* and the operation's name */
	TELL_END	= 'e',
	TELL_KEEP	= 'k',	/* the last trace counts */
};

/* In the guest. */
extern bool channel_muted;
void tell(enum message kind, const char *text);

#endif
