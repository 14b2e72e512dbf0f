//! Sums, views, exports and flips over the sample files.

use robotsmith_bulk::{Collection, Coverage, Filter, Flag, Judge, Options, Outcome, Query, SortKey, Tally, push_row};
use robotsmith_matcher::{Crawler, Document, Origin};

const RULES: &str = "User-agent: *\nDisallow: /cart/\nAllow: /cart/x\nAllow: /sale\nDisallow: /unused\nUser-agent: Googlebot-Image\nDisallow: /media/\n";

fn collection(names: &[&str]) -> Collection {
    let mut urls = Collection::default();
    for name in names {
        let file = std::fs::File::open(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        urls.add(file, &Options::default()).unwrap();
    }
    urls
}

fn judge(urls: &Collection, rules: &str) -> Judge {
    Judge::new(Document::parse(rules).into(), Crawler::named("Googlebot"), urls.site(None))
}

#[test]
fn totals_cover_rules_layers_folders_and_origins() {
    let urls = collection(&["crawl.csv", "pages.csv", "sitemap.xml", "access.log"]);
    let mut judge = judge(&urls, RULES);
    let results = urls.judge(&mut judge);
    let totals = results.totals(&urls, &mut judge);
    assert_eq!(
        (totals.all, totals.origins),
        (Tally { allowed: 8, blocked: 5 }, vec![("https://cdn.example".into(), 1)])
    );
    let covers = |decides, opens| Coverage { decides, opens };
    assert_eq!(
        totals.coverage,
        [(2, covers(4, 0)), (3, covers(1, 1)), (4, covers(2, 0)), (5, covers(0, 0)), (7, covers(1, 0))]
    );
    let flags = [
        (Flag::BlockedInSitemap, 2),
        (Flag::BlockedHit, 1),
        (Flag::HiddenNoindex, 1),
        (Flag::BlockedButIndexable, 1),
        (Flag::Refused, 1),
        (Flag::RobotsError, 1),
    ];
    assert_eq!(totals.flags, flags);
    assert_eq!(results.parameters(&urls).iter().map(|(name, _)| &**name).collect::<Vec<_>>(), ["a", "b", "q", "sort"]);
    let (name, cart) = &results.folders(&urls, "/")[1];
    assert_eq!((&**name, cart.tally, cart.hits), ("cart/", Tally { allowed: 1, blocked: 4 }, 1));

    judge.add_origin(Origin::parse("cdn.example").unwrap(), Document::parse("User-agent: *\nDisallow: /").into());
    assert_eq!(urls.judge(&mut judge).totals(&urls, &mut judge).all.blocked, 6);
}

#[test]
fn rows_are_filtered_searched_sorted_and_exported() {
    let urls = collection(&["pages.csv", "crawl.csv"]);
    let results = urls.judge(&mut judge(&urls, RULES));
    assert_eq!(results.select(&urls, &Query { search: "üRün".into(), ..Query::default() }), [0]);
    let blocked = results.select(
        &urls,
        &Query { filter: Filter::Outcome(Outcome::Blocked), sort: SortKey::Url, descending: true, ..Query::default() },
    );
    assert_eq!(blocked, [5, 4]);
    let mut export = String::new();
    results.csv(&urls, &blocked, None, |piece| export.push_str(piece));
    assert_eq!(
        export.lines().nth(2),
        Some("\"https://shop.example/cart/a,b\",disallow,2,Disallow: /cart/,,Googlebot,,200,hidden-noindex")
    );
    let mut csv = String::new();
    push_row(&mut csv, &["=1+1", "/a;=b"]);
    assert_eq!(csv, "'=1+1,\"/a;=b\"\n");
}

#[test]
fn flips_come_once_each_and_heaviest_first() {
    let urls = collection(&["crawl.csv", "pages.csv", "console.zip"]);
    let [before, after] =
        [RULES, "User-agent: *\nDisallow: /cart/x\nDisallow: /ü"].map(|rules| urls.judge(&mut judge(&urls, rules)));
    let flips = after.flips(&urls, &before, 10);
    assert_eq!(flips.rows.iter().map(|row| row.weight.unwrap_or(0.0)).collect::<Vec<_>>(), [1200.0, 35.0, 0.0, 0.0]);
    assert_eq!(
        flips.by_lines.iter().map(|flip| (flip.now_allowed, flip.count)).collect::<Vec<_>>(),
        [(false, 1), (false, 1), (true, 2)]
    );
}

#[test]
fn the_site_is_where_the_pages_are_not_their_images() {
    let (mut urls, image) = (Collection::default(), "<image><loc>https://cdn.example/a.jpg</loc></image>");
    let sitemap = format!("<urlset><url><loc>https://shop.example/</loc>{image}{image}</url></urlset>");
    urls.add(sitemap.as_bytes(), &Options::default()).unwrap();
    assert_eq!(urls.site(None).origin(), Origin::parse("shop.example").as_ref());
}

#[test]
fn a_refused_file_leaves_what_was_loaded() {
    let mut urls = collection(&["pages.csv"]);
    assert!(urls.add(&b"<urlset><url><loc>/a</loc></url>"[..], &Options::default()).is_err());
    assert_eq!(urls.len(), 3);
    urls.remove(0..1);
    assert_eq!(urls.judge(&mut judge(&urls, RULES)).row(&urls, 0).url, "https://shop.example/cart/x");
}

#[test]
fn urls_that_share_long_beginnings_are_sorted() {
    let paths = (0..400).map(|n| format!("/{}{}", "a".repeat(n * 7 % 40), ["", "b", "/", "ab"][n % 7 % 4]));
    let mut paths: Vec<String> = paths.collect::<std::collections::BTreeSet<_>>().into_iter().rev().collect();
    let mut urls = Collection::default();
    urls.add(paths.join("\n").as_bytes(), &Options::default()).unwrap();
    let results = urls.judge(&mut judge(&urls, RULES));
    let sorted = results.select(&urls, &Query { sort: SortKey::Url, ..Query::default() });
    paths.reverse();
    assert_eq!(sorted.iter().map(|&at| results.row(&urls, at as usize).url).collect::<Vec<_>>(), paths);
}

#[test]
fn clicks_add_up_within_a_file_and_the_same_file_twice_counts_once() {
    let mut urls = Collection::default();
    for _ in 0..2 {
        urls.add(&b"Top pages,Clicks\n/a,1000\n/a#method,400\n/b?x=1&print&x=2,5\n"[..], &Options::default()).unwrap();
    }
    let judge = |text: &str| Judge::new(Document::parse(text).into(), Crawler::named("Googlebot"), urls.site(None));
    let mut new = judge("User-agent: *\nDisallow: /a");
    let (before, after) = (urls.judge(&mut judge("")), urls.judge(&mut new));
    let totals = after.totals(&urls, &mut new);
    assert_eq!(totals.blocked_weight, Some(1400.0));
    assert_eq!(after.flips(&urls, &before, 5).rows[0].weight, Some(1400.0));
    let parameters: Vec<_> =
        after.parameters(&urls).into_iter().map(|(name, share)| (name, share.tally.total())).collect();
    assert_eq!(parameters, [("print".into(), 2), ("x".into(), 2)]);
}

fn collected(files: &[&str]) -> Collection {
    let mut urls = Collection::default();
    for file in files {
        urls.add(file.as_bytes(), &Options::default()).unwrap();
    }
    urls
}

fn totals_of(files: &[&str]) -> robotsmith_bulk::Totals {
    let urls = collected(files);
    let mut judge = judge(&urls, RULES);
    urls.judge(&mut judge).totals(&urls, &mut judge)
}

#[test]
fn a_canonicalised_url_is_not_indexable_and_a_protected_one_counts_once() {
    let crawl = "Address,Status Code,Indexability,Indexability Status\n/cart/a?c=1,200,Non-Indexable,Canonicalised\n/a?c=2,200,Indexable,\n/a.css?c=3,200,Indexable,\n";
    let files = [crawl, "Top pages,Clicks\n/a?c=2,40\n", "Top pages,Clicks\n/a?c=2,40\n"];
    let urls = collected(&files);
    let share = urls.judge(&mut judge(&urls, RULES)).parameters(&urls)[0].1;
    assert_eq!(totals_of(&files).flags, []);
    assert_eq!(
        (share.protected, share.clicks, share.indexable, share.crawled, share.styles_and_scripts),
        (2, 40.0, 2, 3, 1)
    );
}

#[test]
fn a_redirect_map_is_judged_on_both_sides_and_a_list_of_links_is_none() {
    let rows = "/cart/1,/a\n/b,/cart/2\nhttps://old.example/c,https://new.example/c\n";
    for header in ["Old URL,New URL\n", "from,to\n", "Source,Target\n", "Eski,Yeni\n", ""] {
        let map = totals_of(&[&format!("{header}{rows}")]).migration;
        assert_eq!((map.urls, map.old_blocked, map.new_blocked, map.untested), (6, 1, 1, 1), "{header}");
    }
    assert!(totals_of(&["New,Old\n/a,/b\n/c,/d\n"]).migration.is_go(0));
    assert_eq!(totals_of(&["Source,Destination,Anchor\n/a,/b,x\n/c,/d,y\n"]).migration.urls, 0);
    assert_eq!(totals_of(&["From,To\n/a,/b\n/a,/d\n"]).migration.urls, 0);
}
