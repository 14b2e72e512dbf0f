"""Checks Robotsmith against Google's own parser: on the real files, and on random ones.

Usage: differential.py SHARED_FOLDER RANDOM_VERDICTS
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jwm.robotstxt import googlebot

CLI = "target/release/robotsmith"
CONFLICTS = "target/debug/examples/conflicts"
SITE = "https://example.com"
READ_LIMIT = 512_000
URLS_A_FILE = 500

Claim = tuple[bytes, str, str]
"""A file, a path, and the verdict that Robotsmith gives there."""


def robotsmith(*arguments: str | Path, given: bytes = b"") -> bytes:
    done = subprocess.run([CLI, *arguments], input=given, capture_output=True, check=False)
    if done.returncode > 1 and b"The file is past 512,000 bytes" not in done.stderr:
        sys.exit(f"robotsmith {arguments}: {done.stderr!r}")
    return done.stdout


def rows(*arguments: str | Path, given: bytes = b"") -> list[dict[str, Any]]:
    output = robotsmith(*arguments, "--agent", "Googlebot", "--format", "jsonl", given=given)
    return [json.loads(line) for line in output.splitlines()]


def verdicts(file: Path, paths: list[str]) -> list[tuple[str, str]]:
    urls = "".join(f"{SITE}{path}\n" for path in paths).encode()
    tested = rows("test", file, "--urls", "-", "--column", "0", given=urls)
    return list(zip(paths, (row["verdict"] for row in tested), strict=True))


def claims_on_real_files(real: Path) -> Iterator[Claim]:
    for line in (real / "expected.jsonl").read_text().splitlines():
        case = json.loads(line)
        file = real / "files" / case["file"]
        text = file.read_bytes()
        for conflict in set(subprocess.check_output([CONFLICTS, file], text=True).splitlines()):
            path, verdict, _ = conflict.split()
            yield text, path, verdict

        without_allows = re.sub(rb"(?im)^allow *:[^\r\n]*", b"Allow:", text)
        for area in rows("diff", file, "-", given=without_allows):
            yield text, area["example"], area["old"]
            yield without_allows, area["example"], area["new"]

        # The examples of idle rules are the very URLs that a wrong tidy would change.
        examples = {finding["example"] for finding in rows("lint", file) if finding["example"]}
        tidied = robotsmith("tidy", file) or text
        for path, verdict in verdicts(file, [*examples, *case["allow"], *case["disallow"]]):
            yield text, path, verdict
            yield tidied, path, verdict


def random_line(rng: random.Random) -> bytes:
    def pick(*options: bytes) -> bytes:
        return rng.choice(options)

    pieces = [
        b"a",
        b"b",
        b"/",
        b"*",
        b"*",
        b"$",
        b"?",
        b".",
        b"%c3%A9",
        "é".encode(),
        b"/index.html",
        b"%2F",
        b" ",
        b"\0",
    ]
    pattern = pick(b"/", b"/", b"/", b"*", b"") + b"".join(rng.choices(pieces, k=rng.randrange(5)))
    rule = pick(b"Allow", b"Disallow", b"Disallow", b"allowed", b"DISALOW", b"\x0bDisallow"), pattern
    name = pick(b"*", b"*", b"Googlebot", b"googlebot/2", b"Googlebot-News", b"* x", b"*x", b"b", b"")
    agent = pick(b"User-agent", b"useragent", b"user agent", b"User-agents"), name
    key, value = rng.choice([rule, rule, rule, rule, agent, (pick(b"Sitemap", b"Crawl-delay", b"#", b""), b"1")])
    return key + pick(b": ", b": ", b":", b" :\t", b" ") + value + pick(b"", b"", b" # x") + pick(b"\n", b"\r\n", b"\r")


def random_claims(count: int) -> Iterator[Claim]:
    rng = random.Random(9309)
    pieces = ["a", "a", "b", "/", "?", ".a", "$", "*", "%C3%A9", "/index.html", "%2F", "%20"]
    with tempfile.NamedTemporaryFile() as file:
        for _ in range(count // URLS_A_FILE):
            start = rng.choice([b"", b"\xef\xbb\xbf", b"\xef"]) + rng.choice([b"", b"User-agent: *\n"])
            text = start + b"".join(random_line(rng) for _ in range(rng.randrange(40)))
            Path(file.name).write_bytes(text)
            paths = ["/" + "".join(rng.choices(pieces, k=rng.randrange(6))) for _ in range(URLS_A_FILE)]
            yield from ((text, path, verdict) for path, verdict in verdicts(Path(file.name), paths))


def check(name: str, claims: Iterator[Claim]) -> None:
    count = 0
    for text, path, verdict in claims:
        count += 1
        allowed = googlebot.RobotsMatcher().OneAgentAllowedByRobots(text[:READ_LIMIT], "Googlebot", SITE + path)
        if allowed != (verdict == "allow") and path != "/robots.txt":
            sys.exit(f"{name}: Google's parser does not {verdict} {path} under {text[:2000]!r}")
    if count == 0:
        sys.exit(f"{name}: nothing was checked")
    print(f"{name}: {count} verdicts agree with Google's parser")


if __name__ == "__main__":
    check("Examples and tidies on the real files", claims_on_real_files(Path(sys.argv[1]) / "real"))
    check("Random files", random_claims(int(sys.argv[2])))
