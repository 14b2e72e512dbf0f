"""Inputs for the benchmarks, where no real ones are at hand.

invent.py FOLDER            writes a small, a wildcard-heavy and a large robots.txt
invent.py FILE COUNT SEED   prints URLs, half of which aim at the file's rules
"""

import random
import re
import sys
from pathlib import Path

WORDS = ["atlas", "birch", "cargo", "delta", "ember", "fjord", "grove", "haven", "inlet", "jetty"]


def path(rng: random.Random) -> str:
    return "".join(f"/{rng.choice(WORDS)}{rng.randrange(50)}" for _ in range(rng.randint(1, 3)))


def write_files(folder: Path) -> None:
    rng = random.Random(1)
    folder.mkdir(parents=True, exist_ok=True)
    for name, count, wild_share in [("small.example", 12, 0), ("wild.example", 1000, 0.3), ("large.example", 15000, 0)]:
        lines = ["User-agent: *"]
        for _ in range(count):
            pattern = f"/*?{path(rng).replace('/', '')}=" if rng.random() < wild_share else path(rng)
            lines.append(f"{'Allow' if rng.random() < 0.03 else 'Disallow'}: {pattern}")
        (folder / name).write_text("\n".join(lines) + "\n")


def print_urls(file: Path, count: int, seed: int) -> None:
    rng = random.Random(seed)
    patterns = re.findall(r"(?im)^(?:dis)?allow:[ \t]*(/[!-\"$-~]*)", file.read_text(errors="replace")) or ["/"]
    for number in range(count):
        aimed = rng.choice(patterns).replace("*", rng.choice(WORDS)).removesuffix("$")
        print(f"https://example.com{aimed if number % 2 else path(rng)}")


if __name__ == "__main__":
    if len(sys.argv) == 2:
        write_files(Path(sys.argv[1]))
    else:
        print_urls(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
