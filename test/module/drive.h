/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* One way to call a public-key driver on every kernel, for the test module and for KUnit. */
#ifndef ECC_TEST_MODULE_DRIVE_H
#define ECC_TEST_MODULE_DRIVE_H

#include "test/module/protocol.h"

/* At most one is set.  All zero is a driver that has not been opened. */
struct drive {
	struct crypto_kpp *kpp;
	struct crypto_akcipher *akcipher;
	struct crypto_sig *sig;
};

/*
 * Make @call with the buffers @in and @out, and return its result.  This sleeps.
 * -ENOTTY if the transform has no such operation; -ECANCELED if the driver wrote
 * outside its buffers.
 */
int drive_call(struct drive *drive, struct ecc_test_call *call, const u8 *in, u8 *out);
void drive_close(struct drive *drive);

#endif
