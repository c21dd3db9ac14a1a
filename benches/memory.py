#!/usr/bin/env python3
"""Resident memory over a million turns on one level: `benches/memory.py BINARY`. Linux only.

An invulnerable hero fights and steps at random among the newcomers, who are cleared away now and then.
"""
import json
import random
import re
import subprocess
import sys
from pathlib import Path

TURNS = 1_000_000
READINGS = 5
BATCH = 200
BATCHES_BETWEEN_CLEARINGS = 10


def megabytes(pid: int) -> float:
    (kilobytes,) = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def main(binary: str) -> None:
    arguments = [binary, "headless", "--seed", "1", "--role", "valkyrie", "--wizard"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        assert game.stdin and game.stdout
        game.stdout.readline()
        rng, turn, due, batches = random.Random(1), 0, 0, 0
        while turn < TURNS:
            lines = ["condition invulnerable 9999", "set nutrition 900"]
            # A monster may have dug a hole.
            lines += ["goto dungeon 1", "clear"] * (batches % BATCHES_BETWEEN_CLEARINGS == 0)
            lines += [f"move {rng.choice(['n', 'e', 's', 'w', 'ne', 'se', 'sw', 'nw'])}" for _ in range(BATCH)]
            game.stdin.write("\n".join([*lines, ""]).encode())
            game.stdin.flush()
            reply = json.loads([game.stdout.readline() for _ in lines][-1])
            turn, batches = reply["turn"], batches + 1
            if turn >= due:
                print(f"turn {turn:9,} on {reply['place']['name']}: {megabytes(game.pid):.1f} MB")
                due += TURNS // READINGS


if __name__ == "__main__":
    main(sys.argv[1])
