/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* Finding the DER objects in a file, however it was saved, quoted or pasted. */
#ifndef ECN_CLI_ARMOUR_H
#define ECN_CLI_ARMOUR_H

#include "tools/ecc-neon/input.h"

struct block {
	char label[48];		/* after BEGIN; empty for bare DER or base64 */
	char dek_info[96];	/* the header of a legacy encrypted key, or empty */
	struct buffer der;	/* empty if the base64 is damaged or has no END line */
};

struct blocks {
	struct buffer file;
	struct block *at;
	size_t count;
};

/* Read a key file.  It may have no blocks. */
int blocks_read(struct blocks *blocks, const char *path);
void blocks_wipe(struct blocks *blocks);

#endif
