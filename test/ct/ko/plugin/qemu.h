/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What this plugin needs of QEMU's interface, beyond the one for user space. */
#ifndef ECC_TEST_CT_KO_QEMU_H
#define ECC_TEST_CT_KO_QEMU_H

#include <stdbool.h>

#include "../../qemu.h"

void qemu_plugin_reset(uint64_t id, void (*then)(uint64_t id));
const void *qemu_plugin_insn_data(void *insn);
size_t qemu_plugin_insn_size(void *insn);
uint64_t qemu_plugin_insn_vaddr(void *insn);
unsigned int qemu_plugin_mem_size_shift(uint32_t info);
bool qemu_plugin_mem_is_store(uint32_t info);

#endif
