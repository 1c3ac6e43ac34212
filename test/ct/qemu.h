/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* The part of QEMU's plugin interface that is used here; Debian ships no header. */
#ifndef ECC_TEST_QEMU_H
#define ECC_TEST_QEMU_H

#include <stddef.h>
#include <stdint.h>

#define NO_REGISTERS	0
#define READS_AND_WRITES 3

typedef void translate_fn(uint64_t id, void *tb);
typedef void execute_fn(unsigned int cpu, void *data);
typedef void access_fn(unsigned int cpu, uint32_t info, uint64_t address, void *data);
typedef void syscall_fn(uint64_t id, unsigned int cpu, int64_t number, uint64_t a1,
			uint64_t a2, uint64_t a3);

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, translate_fn *fn);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, syscall_fn *fn);
void qemu_plugin_register_vcpu_tb_exec_cb(void *tb, execute_fn *fn, int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(void *insn, access_fn *fn, int flags, int rw, void *data);
size_t qemu_plugin_tb_n_insns(void *tb);
uint64_t qemu_plugin_tb_vaddr(void *tb);
void *qemu_plugin_tb_get_insn(void *tb, size_t index);
const char *qemu_plugin_insn_symbol(void *insn);

#endif
