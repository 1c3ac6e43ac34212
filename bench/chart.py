# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
"""The headline figures as an SVG bar chart."""
from bench.report import HEADLINE
from bench.results import TITLES, Key, Results, speedup

COLOURS = {"arm": "#0072b2", "arm64": "#e69f00", "x86_64": "#009e73"}
WIDTH, LEFT, TOP, BAR, GAP = 720, 100, 64, 14, 12


def chart(results: Results, arches: list[str]) -> str:
    gains = {(curve, arch): speedup(results, Key(arch, curve, "shared"))
             for curve in HEADLINE for arch in arches}
    scale = (WIDTH - LEFT - 60) / max(gains.values())
    pitch = BAR * len(arches) + GAP
    bottom = TOP + pitch * len(HEADLINE)

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{words}</text>'

    def bar(x: float, y: float, width: float, arch: str) -> str:
        return (f'<rect x="{x:.0f}" y="{y:.0f}" width="{width:.1f}" height="{BAR - 2}" '
                f'fill="{COLOURS[arch]}"/>')

    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 20}" '
             'font-family="sans-serif" font-size="12">', '<rect width="100%" height="100%" fill="white"/>',
             text(LEFT, 22, "ECDH shared secret: times as fast as OpenSSL",
                  'font-size="15" font-weight="bold"')]
    for i, arch in enumerate(arches):
        method = "measured" if arch == "x86_64" else "modelled"
        parts += [bar(LEFT + 190 * i, 35, BAR, arch),
                  text(LEFT + 190 * i + 20, 45, f"{TITLES[arch]}, {method}")]
    for row, curve in enumerate(HEADLINE):
        y = TOP + pitch * row
        parts.append(text(LEFT - 8, y + (pitch - GAP) / 2 + 3, curve, 'text-anchor="end"'))
        for i, arch in enumerate(arches):
            gain = gains[curve, arch]
            parts += [bar(LEFT, y + BAR * i, gain * scale, arch),
                      text(LEFT + gain * scale + 5, y + BAR * i + 10, f"{gain:.1f}×")]
    parts += [f'<path d="M{LEFT + scale:.1f} {TOP - 6}V{bottom - 2}" stroke="black" stroke-dasharray="3"/>',
              text(LEFT + scale, bottom + 12, "OpenSSL", 'text-anchor="middle"')]
    return "\n".join([*parts, "</svg>", ""])
