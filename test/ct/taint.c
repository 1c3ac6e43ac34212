// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/*
 * The checker for valgrind.  Secrets are marked as undefined, so memcheck follows
 * them bit by bit and reports each branch and address that depends on one.
 */
#include <valgrind/memcheck.h>

#include "test/ct/ct.h"

const unsigned int checker_patience = 16;
const bool checker_hears_marks = true;

unsigned int checker_start(void)
{
	expect(RUNNING_ON_VALGRIND);
	return LEAK_BRANCH | LEAK_ADDRESS;
}

unsigned int checker_watch(const struct subject *s, const struct operation *op)
{
	unsigned int errors = VALGRIND_COUNT_ERRORS;
	u8 out[MAX_OUT_LEN] = { }, undefined = 0;

	choose_secrets(s, 0);
	VALGRIND_MAKE_MEM_UNDEFINED(&secrets, sizeof(secrets));
	expect(!op->run(s, out));
	VALGRIND_MAKE_MEM_DEFINED(&secrets, sizeof(secrets));

	/* Had the mark been lost on the way, silence would mean nothing. */
	expect(VALGRIND_GET_VBITS(out + s->len / 2, &undefined, 1) == 1 && undefined);

	/* The log tells the two apart. */
	return errors == VALGRIND_COUNT_ERRORS ? 0 : LEAK_BRANCH | LEAK_ADDRESS;
}
