"""Runs what `robotsmith export` writes, and checks that what comes out has the draft's effect.

usage: prove.py SHARED ROBOTSMITH
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROBOTSMITH = str(Path(sys.argv[2]).resolve())
EVERY_NTH_FILE = 4
AWKWARD = (
    'Disallow: /it\'s/"quoted"/$x/{$y}\nDisallow: /?>\nAllow: /{{a}}/{%b%}/{%endraw%}\n'
    "Disallow: /back\\slash\\n`${z}`\nDisallow: /ü/*/ADDED/LINES$ # ?> {{ */\n"
)
SHOP = {
    "*": ["Disallow: /admin", "Disallow: /cart", "Disallow: /collections/*sort_by*", "Disallow: /policies/"],
    "adsbot-google": ["Disallow: /checkout", "Disallow: /cart"],
    "Nutch": ["Disallow: /"],
    "Pinterest": ["Crawl-delay: 1"],
}
SITEMAP = "https://shop.example/sitemap.xml"


def default_groups(later_rule: str = "") -> list[dict[str, object]]:
    def group(agent: str, lines: list[str]) -> dict[str, object]:
        rules = [dict(zip(["directive", "value"], line.split(": "))) for line in lines if line]
        return {"user_agent": {"value": agent}, "rules": rules, "sitemap": {"value": SITEMAP} if agent == "*" else None}

    return [group(agent, [*lines, later_rule if agent == "*" else ""]) for agent, lines in SHOP.items()]


def export(draft: Path, platform: str, *flags: str) -> Path | None:
    """The code's file; nothing if the platform cannot express the draft."""
    done = subprocess.run([ROBOTSMITH, "export", draft, "--to", platform, *flags], capture_output=True, check=False)
    if done.returncode == 2:
        return None
    code = draft.with_name(f"{draft.name}.{platform}")
    code.write_bytes(done.stdout)
    return code


def php(plugin: Path, public: str) -> bytes:
    return subprocess.run(["php", HERE / "wordpress.php", plugin, public], capture_output=True, check=True).stdout


def render(templates: list[Path], later_rule: str = "") -> None:
    for template in templates:
        Path(f"{template}.json").write_text(json.dumps(default_groups(later_rule)))
    subprocess.run(["ruby", HERE / "shopify.rb", *templates], check=True)


def served(code: Path) -> Path:
    return Path(f"{code}.txt")


def check_same_effect(draft: Path, code: Path) -> None:
    done = subprocess.run([ROBOTSMITH, "diff", draft, served(code)], capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{code.name} differs:\n{done.stdout}{served(code).read_text(errors='replace')}"


def prove_platforms(drafts: list[Path], live: Path) -> None:
    for platform, flags in [("wordpress", []), ("nextjs", []), ("shopify", ["--live", str(live)])]:
        codes = {draft: code for draft in drafts if (code := export(draft, platform, *flags))}
        if platform == "wordpress":
            for code in codes.values():
                served(code).write_bytes(php(code, "1"))
            assert php(codes[drafts[0]], "0") == b"# WordPress's own\n"
        elif platform == "nextjs":
            subprocess.run(["node", HERE / "nextjs.cjs", *codes.values()], check=True)
        else:
            render(list(codes.values()))
        for draft, code in codes.items():
            check_same_effect(draft, code)
        print(f"{platform}: {len(codes)} of {len(drafts)} files exported, each with the same effect")
        assert drafts[0] in codes and len(codes) > len(drafts) * 0.8


def prove_shopify_keeps_defaults(draft: Path, live: Path) -> None:
    first = export(draft, "shopify", "--live", str(live))
    assert first and "/collections/" not in first.read_text()
    render([first], "Disallow: /added-by-shopify")
    assert "\nDisallow: /added-by-shopify\n" in served(first).read_text()

    # The next draft starts from what the first template serves, and takes one removal back.
    render([first])
    again = draft.with_name("again")
    again.write_text(served(first).read_text().replace("Disallow: /admin\n", "Disallow: /policies/\n"))
    second = export(again, "shopify", "--live", str(served(first)))
    assert second and "/collections/" not in second.read_text()
    render([second])
    check_same_effect(again, second)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        live, edited = Path(name, "live"), Path(name, "edited")
        groups = ["\n".join([f"User-agent: {agent}", *lines, ""]) for agent, lines in SHOP.items()]
        live.write_text("\n".join([f"{groups[0]}Sitemap: {SITEMAP}\n", *groups[1:]]))
        own = groups[0].replace("Disallow: /policies/\n", AWKWARD)
        edited.write_text("\n".join([own, groups[1], "User-agent: GPTBot\nDisallow: /\n", groups[3]]))
        drafts = [edited]
        for real in sorted(Path(sys.argv[1], "real/files").iterdir())[::EVERY_NTH_FILE]:
            drafts.append(Path(name, real.name))
            drafts[-1].write_bytes(real.read_bytes())
        prove_platforms(drafts, live)
        prove_shopify_keeps_defaults(edited, live)


if __name__ == "__main__":
    main()
