// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * An address in a slab object of this round becomes the object's number, in the order of
 * first use in this trace, and the exact offset.  Any other stays as it is: those of the
 * stack, of static data, and of tables that were built before.
 */
#include <err.h>

#include "plugin.h"

#define MAX_OBJECTS	(1 << 20)
#define GRANULE		8		/* the smallest object */
#define RAM_SIZE	(256 << 20)	/* at least that of suite.toml */

static struct object {
	uint64_t first, last;
	unsigned int trace, number;
} objects[MAX_OBJECTS];

static unsigned int nr_objects, trace, numbers;

/* The last object at each place of the linear map.  It may be of an earlier round. */
static uint32_t *owner(uint64_t address)
{
	static uint32_t owners[RAM_SIZE / GRANULE];

	return &owners[address % RAM_SIZE / GRANULE];
}

void heap_new_round(void)
{
	nr_objects = 0;
}

void heap_new_trace(void)
{
	trace++;
	numbers = 0;
}

void heap_add(uint64_t first, uint64_t last)
{
	uint64_t address;

	if (nr_objects == MAX_OBJECTS || last - first >= RAM_SIZE)
		errx(1, "lost track of the slab objects");
	for (address = first; address <= last; address += GRANULE)
		*owner(address) = nr_objects;
	objects[nr_objects++] = (struct object){ first, last };
}

uint64_t heap_relocate(uint64_t address)
{
	uint32_t index = *owner(address);
	struct object *object = &objects[index];

	if (index >= nr_objects || address < object->first || address > object->last)
		return address;
	if (object->trace != trace) {
		object->trace = trace;
		object->number = ++numbers;
	}
	return (uint64_t)object->number << 32 | (address - object->first);
}
