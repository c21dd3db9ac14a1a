#!/usr/bin/env python3
"""Turns per second of `gehennom autoplay --policy walk` beside real NetHack's, in one run.

Needs `pip install nle`. Builds the rules without the window, then takes turns between the two games
so that both meet the same machine. Exits with 1 if Gehennom is not at least 3 times as fast.
"""
import json
import statistics
import subprocess
import sys
from pathlib import Path

from nethack_speed import walk

ROOT = Path(__file__).resolve().parent.parent
CARGO_RUN = ["cargo", "run", "--quiet", "--release", "--no-default-features", "--"]
# The same hero as NetHack's side plays, pet included.
HERO = ["--role", "valkyrie", "--race", "human", "--align", "neutral"]
ROUNDS = 5
SECONDS = 4.0
GOAL = 3.0


def gehennom(seed: int) -> float:
    flags = ["--policy", "walk", "--seconds", str(SECONDS), "--jobs", "1", "--seed", str(seed), "--json"]
    output = subprocess.run([*CARGO_RUN, "autoplay", *HERO, *flags], cwd=ROOT, check=True, stdout=subprocess.PIPE)
    return float(json.loads(output.stdout)["turns_per_s"])


def main() -> int:
    rounds = [(gehennom(seed * 10_000), walk(SECONDS)["turns_per_s"]) for seed in range(ROUNDS)]
    for ours, theirs in rounds:
        print(f"Gehennom {ours:8.0f}   NetHack {theirs:8.0f}   {ours / theirs:.1f} times")
    ours, theirs = (statistics.median(side) for side in zip(*rounds))
    print(f"Median   {ours:8.0f}           {theirs:8.0f}   {ours / theirs:.1f} times")
    return 0 if ours / theirs >= GOAL else 1


if __name__ == "__main__":
    sys.exit(main())
