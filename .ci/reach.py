"""Tries `robotsmith suggest` on invented sites, and has Google's parser judge the results.

usage: reach.py SHARED ROBOTSMITH [SEED]
"""

import csv
import importlib
import subprocess
import sys
import tempfile
from pathlib import Path

from jwm.robotstxt import googlebot

sys.path.insert(0, str(Path(sys.argv[1]) / "tools"))
make_site = importlib.import_module("make_site")

URLS = 6000
START = "User-agent: *\nDisallow: /unused/\n"
SITES = {
    **make_site.SITES,
    "forum": make_site.Site(
        pages=["/", "/viewforum.php?f={n}", "/viewtopic.php?t={id}", "/viewtopic.php?t={id}&start={n}0", "/faq.php"],
        resources=["/styles/{word}/theme.css?assets={n}", "/download/file.php?avatar={id}.png"],
        waste=[
            "/viewtopic.php?t={id}&sid={hex}",
            "/viewforum.php?f={n}&sid={hex}",
            "/viewtopic.php?t={id}&view=print",
            "/posting.php?mode={word}&t={id}",
            "/memberlist.php?u={id}",
            "/adm/{word}.php",
        ],
        lists={},
        answer="Disallow: /*&sid=\nDisallow: /*&view=\nDisallow: /posting.php\nDisallow: /memberlist.php\nDisallow: /adm/",
    ),
    "travel": make_site.Site(
        pages=[
            "/",
            "/hotels/{city}/",
            "/hotels/{city}/stars-{n}/",
            "/hotels/{city}/area-{word}/",
            "/hotel/{word}-{id}",
            "/booking/terms",
            "/guides/{word}-{id}.pdf",
        ],
        resources=["/api/public/{word}/{id}.json", "/assets/{hex}.js"],
        waste=[
            "/hotels/{city}/stars-{n}/area-{word}/",
            "/hotel/{word}-{id}?checkin=2027-0{n}-1{n}&nights={n}",
            "/hotel/{word}-{id}?utm_source={word}&utm_medium={word}",
            "/hotel/{word}-{id}/reviews/{n}",
            "/booking/{hex}/{word}",
            "/api/{word}/{id}.json",
            "/invoices/{id}.pdf",
        ],
        lists={"city": "rome oslo izmir porto graz"},
        answer="Disallow: /hotels/*/stars-*/area-\nDisallow: /*?checkin=\nDisallow: /*&checkin=\nDisallow: /*?utm_\n"
        "Disallow: /*&utm_\nDisallow: /hotel/*/reviews/\nDisallow: /booking/\nAllow: /booking/terms$\nDisallow: /api/\n"
        "Allow: /api/public/\nDisallow: /invoices/",
    ),
    "wiki": make_site.Site(
        pages=["/", "/wiki/{word}_{id}", "/wiki/Category:{word}", "/docs/{version}/{word}-{id}.html"],
        resources=["/w/load.php?modules={word}", "/w/images/{id}.png"],
        waste=[
            "/w/index.php?title={word}_{id}&action=edit",
            "/w/index.php?title={word}_{id}&oldid={id}",
            "/wiki/Special:{word}/{id}",
            "/wiki/User_talk:{word}{id}",
            "/docs/{old}/{word}-{id}.html",
            "/docs/{version}/{word}-{id}.html?highlight={word}",
        ],
        lists={"version": "latest stable", "old": "v1 v2"},
        answer="Disallow: /w/index.php\nDisallow: /wiki/Special:\nDisallow: /wiki/User_talk:\nDisallow: /docs/v1/\n"
        "Disallow: /docs/v2/\nDisallow: /*?highlight=\nDisallow: /*&highlight=",
    ),
}


def suggest(folder: Path, *files: str) -> str:
    (folder / "robots.txt").write_text(START)
    command = [str(Path(sys.argv[2]).resolve()), "suggest", "robots.txt", *files]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def blocked_share(robots: str, urls: list[str]) -> float:
    matcher = googlebot.RobotsMatcher()
    return sum(not matcher.OneAgentAllowedByRobots(robots, "Googlebot", url) for url in urls) / len(urls)


def reaches(name: str, folder: Path) -> bool:
    def urls(file: str) -> list[str]:
        return (folder / file).read_text().split()

    good = urls("keep.txt") + urls("unseen-keep.txt")
    listed = suggest(folder, "--keep", "keep.txt", "--block", "block.txt")
    rules = listed.count("llow: ") - 1
    answer = (folder / "answer.txt").read_text().count("llow: ")
    given, unseen = blocked_share(listed, urls("block.txt")), blocked_share(listed, urls("unseen-block.txt"))

    found = suggest(folder, "--urls", "crawl.csv", "--urls", "sitemap.xml", "--urls", "Pages.csv")
    with (folder / "crawl.csv").open() as crawl:
        canonicalised = blocked_share(found, [row[0] for row in csv.reader(crawl) if row[4] == "Canonicalised"])
    logged = suggest(folder, "--urls", "access.log")
    harm = [blocked_share(robots, good) for robots in (listed, found, logged)]
    print(
        f"{name}: {rules} rules for the answer's {answer} block {given:.1%} of the given waste and {unseen:.1%} of "
        f"unseen; from the crawl {canonicalised:.1%}; from the log {blocked_share(logged, urls('block.txt')):.1%}; "
        f"good pages blocked: {harm}"
    )
    is_met = given == 1 and unseen >= 0.99 and rules <= answer * 1.5 and canonicalised >= 0.9 and not any(harm)
    if not is_met:
        print(listed, found, logged, sep="\n")
    return is_met


def main() -> int:
    results = []
    for name, site in SITES.items():
        with tempfile.TemporaryDirectory() as folder:
            make_site.write_site(site, Path(folder), URLS, int(sys.argv[3]) if len(sys.argv) > 3 else 1)
            results.append(reaches(name, Path(folder)))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
