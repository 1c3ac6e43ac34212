/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What each architecture's file here supplies to ../abi_test.c. */
#ifndef ECC_TEST_ABI_CALL_H
#define ECC_TEST_ABI_CALL_H

#include <stdint.h>

/* Load the callee-saved registers from @registers, call @fn, and store them there again. */
void call_with_registers(const void *fn, const uintptr_t *args, uintptr_t *registers);

/* Each breaks one rule. */
void spoil_general_register(void);
void spoil_last_register(void);

#endif
