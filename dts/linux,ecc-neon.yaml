# SPDX-License-Identifier: (GPL-2.0-only OR BSD-2-Clause)
%YAML 1.2
---
$id: http://devicetree.org/schemas/linux,ecc-neon.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Request to load the ecc_neon module

maintainers:
  - ecc_neon <ecc-neon@example.org>

description:
  This node describes no device. ecc_neon is software that runs on the CPU, and
  works the same without the node. As a child of the root, the node becomes a
  platform device whose modalias makes udev load the module.

properties:
  $nodename:
    const: ecc-neon

  compatible:
    const: linux,ecc-neon

required:
  - compatible

additionalProperties: false

examples:
  - |
    ecc-neon {
        compatible = "linux,ecc-neon";
    };
...
