"""RP@K of each label group as the Ratio Threshold Strategy's t grows (paper, Figure 3)."""

from dataclasses import replace
from pathlib import Path
from statistics import fmean

from inference.evaluation import GROUPS, Shares
from inference.shortlist import ShortlistSettings

THRESHOLDS = (1, 2, 3, 5, 8, 12, 20, 40, 100)
COLOURS = ("#201d1c", "#1c6b47", "#1a5fb4", "#851c26")


def curve_strategies(settings: ShortlistSettings) -> dict[str, ShortlistSettings]:
    return {f"t={t}": replace(settings, strategy="rts", ratio_threshold=t) for t in THRESHOLDS}


def plot_curves(curves: dict[str, list[Shares]], size: int, path: Path) -> None:
    """A panel for each curve, which has the shares found at each of THRESHOLDS."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(1 + 3.2 * len(curves), 3.6), layout="constrained")
    panels = figure.subplots(1, len(curves), sharey=True, squeeze=False)[0]
    for panel, (title, points) in zip(panels, curves.items(), strict=True):
        for group, colour in zip(GROUPS, COLOURS, strict=True):
            if points[0][group]:
                values = [fmean(share for _, share in point[group]) for point in points]
                panel.plot(THRESHOLDS, values, marker=".", color=colour, label=group)
        panel.set(xscale="log", xlabel="Ratio threshold t", ylim=(0, 1))
        panel.set_xticks(THRESHOLDS, [str(t) for t in THRESHOLDS])
        panel.set_title(title, fontsize=10)
        panel.minorticks_off()
        panel.grid(alpha=0.25)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel(f"RP@{size}")
    panels[0].legend(frameon=False, loc="lower right", ncols=2)
    figure.savefig(path, dpi=130)
