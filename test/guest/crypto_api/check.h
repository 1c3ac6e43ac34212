/* SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause */
/* What the tests of the crypto API in a guest share. */
#ifndef ECC_TEST_CRYPTO_API_CHECK_H
#define ECC_TEST_CRYPTO_API_CHECK_H

#include "test/module/client.h"
#include "test/module/oracle.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define COUNTERS	"/sys/module/ecc_neon/curves"

extern bool thorough;
extern const struct bytes nothing;

void start_checks(void);

/* Checks add up until report() prints them as one result. */
#define CHECK(ok)		check_result(!!(ok), 1, #ok, __FILE__, __LINE__)
#define CHECK_IS(call, want)	check_result(call, want, #call, __FILE__, __LINE__)
bool check_result(long got, long want, const char *text, const char *file, int line);
void report(const char *subject, const char *what);
void report_stray_failures(const char *subject);
void report_skip(const char *subject, const char *what, const char *why);
void show(const char *name, struct bytes value);

/* Our driver for @prefix and the curve; a negative errno if there is none. */
int open_ours(enum ecc_test_op how, const char *prefix, const struct curve *curve);
int open_agreement(const struct curve *curve);
bool has_sig_type(void);

/*
 * Make the call @how on @in.  @out is filled beforehand, and afterwards is as long
 * as the driver says.  A failure that touches it, and a success that writes
 * past what the driver reports, come back as STRAY_WRITE.
 */
#define UNTOUCHED	0x5c
#define STRAY_WRITE	(-9999)
int call_as(int fd, struct ecc_test_call how, struct bytes in, struct bytes *out);

/* The same with random layouts, now and then outside a task.  @out may be NULL. */
int call(int fd, enum ecc_test_op op, struct bytes in, struct bytes *out, size_t out_len);
struct ecc_test_call random_way(enum ecc_test_op op);

/* Whether the call succeeds with exactly @want. */
bool gives(int fd, enum ecc_test_op op, struct bytes in, struct bytes want);

int set_secret(int fd, const struct curve *curve, struct bytes key);
int set_key(int fd, enum ecc_test_op op, struct bytes key);
int verify(int fd, struct bytes sig, struct bytes digest);
struct bytes flip_bit(struct bytes a, size_t bit);

/* Whether the kpp @fd, which has a key, loses its vector back end in a softirq. */
bool softirq_falls_back(int fd, const struct curve *curve);

/* Each tests one curve of the module, and reports. */
void test_agreement(const struct curve *curve);
void test_ecdsa(const struct curve *curve);
void test_mqv(const struct curve *curve);
void test_hpke(const struct curve *curve);
void test_generic(const struct curve *curve);
void test_nist(const struct curve *curve);
void test_counters(const struct curve *curve);
void test_threads(const struct curve *curve);

#endif
