/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/*
 * Lets sparse 0.6.4 read 7.3's headers. Without the first macro Kbuild skips
 * sparse; without the second, MODULE_INFO() is an error that hides the
 * file's warnings.
 */
#define __typeof_unqual__ __typeof__
#define __builtin_strlen(s) (sizeof(s) - 1)
