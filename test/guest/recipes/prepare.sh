# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
# shellcheck shell=dash

# shellcheck source=test/command/install.sh
. "$TOP/test/command/install.sh"

"$TOP/test/examples.sh" docs/boards.md "i.MX8M: the CAAM" >caam.sh
"$TOP/test/examples.sh" docs/boards.md "A TPM 2.0" 1 >storage-key.sh
"$TOP/test/examples.sh" docs/boards.md "A TPM 2.0" 2 >tpm.sh
"$TOP/test/examples.sh" docs/boards.md "A bare Zynq" >zynq.sh
