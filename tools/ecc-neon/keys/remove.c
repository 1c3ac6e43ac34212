// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* remove */
#include <errno.h>
#include <stdlib.h>

#include "tools/ecc-neon/commands.h"
#include "tools/lib/key/advice.h"

static int remove_keys(struct options *options)
{
	struct other_key other;
	struct entry *entries;
	struct ecn_key key;
	size_t i;
	int err = 0;

	if (!options->nr_args)
		return usage_error("the key's name is missing");
	entries = allocate(options->nr_args * sizeof(*entries));
	if (!entries)
		return -1;

	/* Find them all first, so that a mistyped name removes nothing. */
	for (i = 0; i < options->nr_args && !err; i++) {
		err = store_find(&entries[i], options->place.keyring, options->args[i]);
		if (!err && ecn_key_open(&key, entries[i].serial) == -EOPNOTSUPP &&
		    !ecn_key_is_other(&other, entries[i].serial))
			err = key_refused(options->args[i], -EOPNOTSUPP);
	}
	for (i = 0; i < options->nr_args && !err; i++) {
		err = entry_remove(&entries[i]);
		if (!err)
			note("removed '%s'", options->args[i]);
	}
	free(entries);
	return err;
}

const struct command remove_command = {
	"remove", "NAME...", SIZE_MAX, "Take keys out of the kernel",
	"A key's recipe stays, and can bring it back.\n",
	OPTIONS(OPTION_FROM),
	remove_keys,
};
