//! Suggestions for sites of several shapes, and what must hold for any site.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use robotsmith_bulk::Page;
use robotsmith_matcher::{Crawler, Dialect, Document, Path, Reading, SEARCH_ENGINES};
use robotsmith_suggest::{Cost, Guards, Plan, spare, suggest};
use std::collections::BTreeMap;

const OPEN_FILE: &str = "User-agent: *\nDisallow: /tmp/\n";

/// Thirty URLs from each template, in which `#` is a number and `@` one of a few words.
fn urls(templates: &str) -> Vec<String> {
    let words = ["amber", "blue", "cedar", "dune", "elm"];
    let fill = |template: &str, n: usize| {
        template
            .replacen('@', words[n % 5], 1)
            .replace('@', words[n / 5 % 5])
            .replace('#', &(n * 7919 + 10_000_000).to_string())
    };
    templates.split_whitespace().flat_map(|template| (0..30).map(move |n| fill(template, n))).collect()
}

fn pages<'a>(keep: &'a [String], block: &'a [String], others: &'a [String]) -> Vec<Page<'a>> {
    let mut pages: BTreeMap<&str, Page> =
        keep.iter().chain(block).chain(others).map(|path| (&**path, Page { path, ..Page::default() })).collect();
    for page in pages.values_mut() {
        page.must_stay_open = keep.iter().any(|path| path == page.path);
        page.must_be_blocked = block.iter().any(|path| path == page.path);
    }
    pages.into_values().collect()
}

fn plan(file: &Document, pages: Vec<Page>) -> Plan {
    suggest(file, &Crawler::named("Googlebot"), pages, &[], |_| ())
}

fn ticked_rules(plan: &Plan) -> String {
    let mut rules: Vec<String> =
        plan.suggestions.iter().filter(|one| one.is_chosen).flat_map(|one| one.rules()).collect();
    rules.sort();
    rules.join(" ").replace("Disallow: ", "").replace("Allow: ", "+")
}

fn allows(file: &Document, crawler: &Crawler, path: &str) -> bool {
    Reading::new(file, crawler).judge(&Path::prepare(path)).allowed
}

#[test]
fn a_list_gets_the_rules_that_a_specialist_would_write() {
    for (keep, block, expected) in [
        ("/cartier/# /account/help", "/cart/# /account/@/#", "+/account/help$ /account/ /cart/"),
        ("/@/?brand=@ /@/?page=#", "/@/?brand=@&brand=@ /@/?sort=@ /@/?page=#&sort=@", "/*&brand= /*&sort= /*?sort="),
        ("/wp-admin/ajax.php?do=@", "/wp-admin/@.php /wp-admin/post.php?post=#", "+/wp-admin/ajax.php /wp-admin/"),
        ("/@/news-#/ /press/#.pdf", "/@/news-#/feed/ /@/#.pdf", "+/press/*.pdf$ /*.pdf$ /*/feed/"),
        ("/shoes/colour-@/ /shoes/size-@/", "/shoes/colour-@/size-@/", "/shoes/*/size-"),
        (
            "/@/?view=list /@/?colour=@",
            "/@/?view=print /@/?colour=@,@",
            "/*&colour=*, /*&view=print /*?colour=*, /*?view=print",
        ),
        ("/item/#", "/item/#;jsessionid=# /search?q=@+@", "/*;jsessionid= /search?"),
        ("", "/p/@-#/print /list/@/?sort=@", "/*&sort= /*?sort= /p/*/print$"),
        ("/docs/open/#", "/docs/# /docs/open/#?ref=@", "+/docs/open/ /docs/ /docs/open/*&ref= /docs/open/*?ref="),
    ] {
        let (keep, block) = (urls(keep), urls(block));
        let plan = plan(&Document::parse(OPEN_FILE), pages(&keep, &block, &[]));
        assert_eq!((&*ticked_rules(&plan), plan.left_open.count), (expected, 0));
    }
}

#[test]
fn a_log_alone_leaves_one_filter_open_and_identities_alone() {
    let log = urls(
        "/@/ /@/?brand=@ /@/?colour=@ /@/?brand=@&colour=@ /@/?colour=@&brand=@ /@/?sid=#a /@/?page=# /story?id=# /index.php?q=node/#",
    );
    let plan = plan(&Document::parse(OPEN_FILE), pages(&[], &[], &log));
    assert_eq!(ticked_rules(&plan), "/*&brand= /*&colour= /*&sid= /*?sid=");
    assert!(plan.suggestions.iter().any(|one| !one.is_chosen && one.name.starts_with("Pagination")));
}

#[test]
fn rules_beat_the_file_in_every_group_that_should_get_them() {
    let file = Document::parse(
        "User-agent: *\nAllow: /shop/category/\n\nUser-agent: bingbot\nDisallow: /*?sort=\n\nUser-agent: AdsBot-Google\nDisallow: /x\n\nUser-agent: GPTBot\nDisallow: /\n",
    );
    let (keep, block) = (urls("/shop/category/@"), urls("/shop/category/@?sort=@"));
    let plan = plan(&file, pages(&keep, &block, &[]));
    let result = plan.apply(&file, &plan.chosen());
    for token in SEARCH_ENGINES {
        assert!(!allows(&result, &Crawler::named(token), &block[0]), "{token}");
    }
    assert!(result.display().ends_with("AdsBot-Google\nDisallow: /x\n\nUser-agent: GPTBot\nDisallow: /\n"));
}

#[test]
fn blocked_urls_that_must_stay_open_are_opened_narrowly_and_both_sides_are_named() {
    let file = Document::parse("User-agent: *\nDisallow: /private/\nDisallow: /listing/\n");
    let (keep, block) = (urls("/private/press/kit.pdf /listing/# /both"), urls("/both"));
    let site = pages(&keep, &block, &[]);
    assert_eq!(Guards::of(&file, &site).blocked.count, 31);
    let plan = plan(&file, site);
    assert_eq!(ticked_rules(&plan), "# /listing/ +/private/press/kit.pdf$");
    assert_eq!(plan.on_both_sides.examples, ["/both"]);
}

#[test]
fn a_change_names_its_cost_and_can_be_had_without_it() {
    let (keep, others) = (urls("/@/?brand=@ /@/"), urls("/@/?brand=@&colour=@"));
    let mut site = pages(&keep, &[], &others);
    for page in site.iter_mut().filter(|page| page.must_stay_open) {
        page.clicks = 10.0;
    }
    let (old, new) = (Document::parse(OPEN_FILE), Document::parse("User-agent: *\nDisallow: /*?brand=\n"));
    assert!(
        Cost::of(&old, &new, &site)
            .sentence()
            .contains("25 of your 30 protected URLs, for Googlebot, bingbot, YandexBot. 250 clicks (83%)")
    );
    let spared = spare(&old, &new, site.clone(), &[]).unwrap();
    assert_eq!((Cost::of(&old, &spared, &site).blocked.count, spared.line_count()), (0, 8));
    assert!(!allows(&spared, &Crawler::named("Googlebot"), &others[0]));
}

fn paths() -> impl Strategy<Value = Vec<String>> {
    let path = "(/(a|b|feed|x-y|x%2Dy|7)){1,3}(/|\\.pdf|;sid=1|\\*)?(\\?(sort|c|q)=[a-c](&(c|page)=[12])?)?";
    prop::collection::vec(path, 0..40)
}

fn files() -> impl Strategy<Value = String> {
    "(User-agent: (\\*|Googlebot|bingbot|Yandex)\n(Crawl-delay: 1\n)?((Allow|Disallow): /(a|b|\\*)(/|/b/|\\.pdf\\$|\\?c=)?\n){0,3}){0,3}"
}

proptest! {
#![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(14), failure_persistence: None, ..Config::default() })]

#[test]
fn no_choice_blocks_a_protected_url_and_a_second_run_changes_nothing(file in files(), keep in paths(), block in paths(), ticks in any::<u64>()) {
let file = Document::parse(file);
let first = plan(&file, pages(&keep, &block, &[]));
let some: Vec<bool> = (0..first.suggestions.len()).map(|place| ticks >> (place % 64) & 1 == 1).collect();
for ticked in [first.chosen(), some] {
let result = first.apply(&file, &ticked);
for (token, dialect) in SEARCH_ENGINES.into_iter().flat_map(|token| Dialect::ALL.map(|dialect| (token, dialect))) {
let crawler = Crawler::named(token).in_dialect(dialect);
// Another dialect can give a crawler other groups, which the file's author did not mean for it.
let [own, other] = [Crawler::named(token), crawler.clone()].map(|crawler| Reading::new(&file, &crawler).selection);
for path in keep.iter().filter(|path| own == other && allows(&file, &crawler, path)) {
prop_assert!(allows(&result, &crawler, path), "{token} as {dialect:?} loses {path}:\n{}", result.display());
}
}
let open = pages(&keep, &block, &["/".into()]).iter().filter(|page| allows(&result, &Crawler::named("Googlebot"), page.path)).count();
prop_assert_eq!(first.picture.crawlable(&ticked).urls, open as u64);
}
let once = first.apply(&file, &first.chosen());
let second = plan(&once, pages(&keep, &block, &[]));
prop_assert_eq!(second.apply(&once, &second.chosen()).display(), once.display());
}
}

#[test]
fn a_file_past_the_size_limit_is_said_to_be_full() {
    let (block, file) = (urls("/cart/#"), Document::parse(format!("{OPEN_FILE}#{}\n", "x".repeat(512_000))));
    let plan = plan(&file, pages(&[], &block, &[]));
    assert_eq!((plan.is_file_full, plan.suggestions.len(), plan.left_open.count), (true, 0, 30));
}
