// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* Kbuild does not let two modules share an object. */
#include "test/module/drive.c"
