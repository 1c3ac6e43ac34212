// SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
/* RSA against libcrypto, at each size and on each back end. */
#include "test/user/rsa/cases.h"

static void test_impl(struct subject *s)
{
	expect(!rsa_engine_check(&engine));
	report(s, "passes its known answer");
	run_cases(s, arithmetic_cases);
	run_cases(s, key_cases);
	run_cases(s, padding_cases);
}

int main(void)
{
	on_each_rsa(test_impl);
	return finish();
}
