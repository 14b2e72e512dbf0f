//! Tasks and comparisons, as text before and after.

mod common;

use common::{allowed, file};
use robotsmith_analysis::findings::{Scope, lint};
use robotsmith_analysis::helper::{Intent, read_back};
use robotsmith_analysis::tasks::{Note, Task, Template};
use robotsmith_analysis::{Cause, EngineReadings, Prover, Topic, compare, text_diff, tree};
use robotsmith_matcher::{Crawler, Path};
use std::collections::BTreeSet;

#[track_caller]
fn check(before: &str, task: Task, after: &str) -> Vec<Note> {
    let proposal = task.propose(&Prover::new(), &file(before));
    assert_eq!(proposal.document.display(), file(after).display());
    proposal.notes
}

fn policy(token: &str, allow: bool) -> Task {
    Task::Policy { tokens: vec![token.into()], allow }
}

fn decide(path: &str, allow: bool, folder: bool) -> Task {
    Task::Decide { agent: "Googlebot".into(), path: path.into(), allow, folder }
}

const CLOUDFLARE: &str = "# BEGIN Cloudflare Managed content;UA:*;A:/;UA:GPTBot;D:/;# END Cloudflare Managed Content";

#[test]
fn tidy_keeps_what_any_crawler_needs_and_comments_that_still_apply() {
    check("UA:*;# old;D:/a/1;;# both;D:/a/2;D:/a;D:admin", Task::Tidy, "UA:*;;# both;D:/a;D:admin");
    check("UA:a;A:/x;UA:b;D:/", Task::Tidy, "UA:a;A:;UA:b;D:/");
    check("UA:*;A:/;Disalow: /a;UA:b;D:/b", Task::Tidy, "UA:*;Disalow: /a;A:;UA:b;D:/b");
    assert!(
        check("UA:*;D:/a;D:/a # keep", Task::Tidy, "UA:*;D:/a").contains(&Note::TidyComment { comment: "keep".into() })
    );
    let for_yandex = "UA:*;D:/news;A:/ne***";
    assert!(check(for_yandex, Task::Tidy, for_yandex).iter().any(|note| matches!(note, Note::TidyKept { .. })));
    let backs_up_cloudflare = format!("{CLOUDFLARE};UA:GPTBot;D:/");
    check(&backs_up_cloudflare, Task::Tidy, &backs_up_cloudflare);
}

#[test]
fn tidy_leaves_every_comment_above_what_it_described() {
    check("UA:*;# heading;# Overrides D:/a | Why:;A:/a/b/c;A:/a/b;D:/a", Task::Tidy, "UA:*;# heading;A:/a/b;D:/a");
    for stays in ["UA:*;D:/a/;# added for b;D:/a/b;D:/c", "UA:*;D:/a/;;# all science;# biology;D:/a/b;;# physics;D:/c"]
    {
        assert!(check(stays, Task::Tidy, stays).contains(&Note::TidyCommented { rule: "Disallow: /a/b".into() }));
    }
}

#[test]
fn an_annotation_names_the_disallow_that_holds_the_allow() {
    let rules = "UA:*;D:/core/;D:/*/taxonomy/;D:*ps=;D:*/null*null";
    let annotated =
        format!("{rules};# Overrides D:/core/ | Why:;A:/core/*.css$;# Overrides D:*ps= | Why:;A:*ps=defaults");
    check(&format!("{rules};A:/core/*.css$;A:*ps=defaults"), Task::Annotate, &annotated);
    let crossing = format!("{rules};# Overrides each shorter Disallow that it meets | Why:;A:*picked_lists");
    check(&format!("{rules};A:*picked_lists"), Task::Annotate, &crossing);
    let many: String = (0..1000).map(|n| format!(";D:/*?p{n}=;A:/folder-{n}/")).collect();
    assert_eq!(
        Task::Annotate.propose(&Prover::new(), &file(&format!("UA:*{many}"))).notes,
        [Note::Annotated { count: 1000 }]
    );
}

#[test]
fn blocking_and_letting_in_again_leaves_the_file_acting_as_before() {
    for (short, token) in [
        ("UA:*;D:/a;D:/b;;UA:CCBot;A:/a/open;D:/a", "CCBot"),
        ("UA:*;D:/a;;UA:CCBot;D:/c", "CCBot"),
        ("UA:*;D:/a;;UA:CCBot;D:", "CCBot"),
        ("UA:*;D:/a;;UA:GPTBot;UA:CCBot;A:/c/open;D:/c", "CCBot"),
        ("UA:*;D:/a", "Googlebot"),
    ] {
        let before = file(short);
        let blocked = policy(token, false).propose(&Prover::new(), &before).document;
        assert!(["/", "/a/open", "/c/open"].iter().all(|path| !allowed(&blocked, &Crawler::named(token), path)));
        let after = policy(token, true).propose(&Prover::new(), &blocked).document;
        assert!(compare(&Prover::new(), &before, &after, None).same_verdicts(), "{}", after.display());
        assert!(after == before || short.contains("GPTBot"), "{}", after.display());
    }
}

#[test]
fn a_rule_that_reaches_past_its_url_says_so() {
    for (short, path) in [("UA:*;D:/*/search?q=a*****", "/x/search?q=a"), ("UA:*;D:/a", "/a*b")] {
        let proposal = decide(path, true, false).propose(&Prover::new(), &file(short));
        let [Note::ReachesFurther { url }] = &proposal.notes[..] else { panic!("{:?}", proposal.notes) };
        let verdicts = [&file(short), &proposal.document].map(|file| allowed(file, &Crawler::named("Googlebot"), url));
        assert!(url != path && verdicts == [false, true]);
    }
    assert_eq!(decide("/a/b", true, false).propose(&Prover::new(), &file("UA:*;D:/a/")).notes, []);
}

#[test]
fn fix_all_leaves_fixes_that_change_a_verdict() {
    check(
        "UA:*;D:/a;D:/a;Disalow: /b;site-map: https://e.example/s",
        Task::FixAll,
        "UA:*;D:/a;Disalow: /b;Sitemap: https://e.example/s",
    );
}

#[test]
fn annotations_are_refreshed_and_keep_their_reason() {
    check("UA:*;D:/a;A:/a/b", Task::Annotate, "UA:*;D:/a;# Overrides D:/a | Why:;A:/a/b");
    check(
        "UA:*;D:/a/;# Overrides D:/a | Why: ads;A:/a/b",
        Task::Annotate,
        "UA:*;D:/a/;# Overrides D:/a/ | Why: ads;A:/a/b",
    );
    check("UA:*;# Overrides D:/a | Why:;A:/a/b", Task::Annotate, "UA:*;A:/a/b");
}

#[test]
fn sorting_moves_only_what_must_move_and_names_what_remains() {
    let notes = check("UA:*;D:/z;D:/a;D:/m;# why;A:/a/b", Task::Sort(2), "UA:*;D:/z;# why;A:/a/b;D:/a;D:/m");
    assert_eq!(notes, [Note::SortAgrees]);
    let index_page = "UA:*;A:/d/index.html;D:/";
    assert_eq!(check(index_page, Task::Sort(2), index_page), [Note::SortRemains { url: "/d/".into() }]);
}

#[test]
fn a_policy_edits_little() {
    check("UA:*;D:/a", policy("GPTBot", false), "UA:*;D:/a;;UA:GPTBot;D:/");
    check("UA:*;D:/a;;UA:GPTBot;D:/", policy("GPTBot", true), "UA:*;D:/a");
    check("UA:*;D:/;D:/secret", policy("GPTBot", true), "UA:*;D:/;D:/secret;;UA:GPTBot;D:/secret");
    check("UA:GPTBot;UA:CCBot;D:/", policy("GPTBot", true), "UA:CCBot;D:/");
    assert!(
        check(CLOUDFLARE, policy("GPTBot", true), CLOUDFLARE)
            .contains(&Note::PolicyManaged { crawlers: "GPTBot".into() })
    );
    assert!(
        check("UA:*;A:/", policy("Perplexity-User", false), "UA:*;A:/")
            .contains(&Note::PolicyDeaf { crawlers: "Perplexity-User".into() })
    );
}

#[test]
fn a_url_is_decided_by_the_narrowest_rule_that_wins() {
    check("UA:*;D:/a/", decide("/a/b", true, false), "UA:*;A:/a/b$;D:/a/");
    check("UA:*;D:/a/", decide("/a/b/c", true, true), "UA:*;A:/a/b/;D:/a/");
    check("UA:*;D:/a/;A:/a/b$", decide("/a/b", false, false), "UA:*;D:/a/");
    check("UA:*;D:/x;UA:Googlebot;D:/y", decide("/z", false, false), "UA:*;D:/x;UA:Googlebot;D:/y;D:/z$");
    check("UA:*;D:/*?p=", Task::BlockParameter { agent: "Googlebot".into(), name: "p".into() }, "UA:*;D:/*?p=;D:/*&p=");
    let prefer =
        Task::Prefer { agent: "Googlebot".into(), winner: 2, loser: 3, example: "/outlet/sale/?sort=1".into() };
    check("UA:*;A:/outlet/sale/;D:/*?sort=", prefer, "UA:*;D:/outlet/sale/*?sort=;A:/outlet/sale/;D:/*?sort=");
}

#[test]
fn templates_keep_their_promises_and_raise_only_what_they_declare() {
    for template in Template::ALL {
        let document = template.document();
        assert!(template.expectations().count() >= 2);
        for expectation in template.expectations() {
            assert!(expectation.holds_in(&document), "{expectation:?}");
        }
        let findings = lint(&Prover::new(), &document, &Scope::default());
        assert_eq!(
            findings.iter().map(|finding| finding.code).collect::<BTreeSet<_>>(),
            template.findings().collect(),
            "{}",
            template.name
        );
        assert!(findings.iter().all(|finding| !finding.dismissed));

        let merge = Task::Template { name: template.name.into(), merge: true };
        let merged = merge.propose(&Prover::new(), &file("UA:*;D:/mine"));
        assert_eq!(merged.notes, [], "{}", template.name);
        assert!(!allowed(&merged.document, &Crawler::named("Googlebot-Image"), "/mine"));
        assert_eq!(merge.propose(&Prover::new(), &merged.document).document, merged.document);
    }
}

#[test]
fn a_comparison_groups_crawlers_and_lists_other_lines() {
    let (old, new) = (file("UA:*;D:/a;Sitemap: one"), file("UA:*;D:/a;UA:GPTBot;UA:CCBot;D:/;Sitemap: two"));
    let comparison = compare(&Prover::new(), &old, &new, None);
    assert_eq!(comparison.changes.len(), 1);
    assert_eq!(comparison.changes[0].crawlers, ["GPTBot", "CCBot"]);
    assert_eq!(
        comparison.other_lines.iter().map(|line| (line.added, &*line.text)).collect::<Vec<_>>(),
        [(false, "Sitemap: one"), (true, "Sitemap: two")]
    );
    assert_eq!(text_diff(&old, &new).iter().filter(|line| line.old.is_none()).count(), 4);
    assert!(compare(&Prover::new(), &file("UA:*;D:/a*;D:/a/b"), &file("UA:*;D:/a"), None).same_verdicts());
}

#[test]
fn a_pair_built_to_explode_ends_as_undecided() {
    let (a, b) = ("*a".repeat(20), "*b".repeat(20));
    // Every URL that both rules match also matches the long Disallow, which only the merges can show.
    let shield =
        "D:/*a*b*******************************************;D:/*b*a*******************************************";
    let comparison = compare(
        &Prover::new(),
        &file(&format!("UA:*;{shield};A:/{a}*;D:/{b}")),
        &file(&format!("UA:*;{shield};A:/{a};D:/{b}*")),
        None,
    );
    assert!(comparison.changes.is_empty() && !comparison.undecided.is_empty());
}

#[test]
fn a_disagreement_has_its_cause() {
    for (short, path, engine, cause) in [
        ("UA:*;D:/;A:/a", "/a", 3, Cause::Order),
        ("UA:*;D:/news;A:/ne**", "/news", 2, Cause::Length),
        ("UA:*;D:/;D:", "/a", 2, Cause::EmptyDisallow(3)),
        ("UA:*;Disalow: /a", "/a", 2, Cause::Key(2)),
        ("UA:*;D:/é", "/é", 1, Cause::Encoding(2)),
        ("UA:*;D:/;A:/index.html", "/", 1, Cause::IndexPage(3)),
        ("UA:*;Crawl-delay: 1;UA:x;D:/", "/", 1, Cause::Grouping),
        ("UA:*;A:/;UA:bingbot;D:/", "/", 1, Cause::OwnGroup),
    ] {
        let document = file(short);
        assert_eq!(
            EngineReadings::new(&document, &Crawler::named("Googlebot")).opinions(&document, &Path::prepare(path))
                [engine]
                .cause,
            Some(cause),
            "{short}"
        );
    }
}

#[test]
fn the_helper_writes_patterns_and_reads_them_back() {
    assert_eq!(Intent::Folder.patterns("https://e.example/my shop"), ["/my%20shop/"]);
    assert_eq!(Intent::FileType.patterns("*.pdf"), ["/*.pdf$", "/*.pdf?"]);
    for (pattern, matching, near_miss) in
        [("/*.pdf$", "/page.pdf", "/page.pdf?page=2"), ("/a/", "/a/", "/a"), ("/*?p=", "/?p=1", "/?lang=en&p=1")]
    {
        let read = read_back(pattern.as_bytes()).unwrap();
        assert_eq!((&*read.matching, read.near_miss.as_deref()), (matching, Some(near_miss)));
    }
    assert_eq!(read_back(b"admin"), None);
}

#[test]
fn the_outline_nests_exceptions_and_folds_copies() {
    let short = "UA:a;D:/;UA:*;D:/cart/;D:/de/cart/;A:/cart/share;D:/*?a=;D:/*?b=;D:/shop/a;D:/shop/b;UA:b;D:/";
    let groups = tree(&file(short), &Crawler::named("Googlebot"));
    assert_eq!(
        (&groups[1].topic, &groups[1].lines),
        (&Topic::Crawlers { names: vec!["a".into(), "b".into()], line: 1 }, &vec![2, 12])
    );
    let rows: Vec<_> = groups[0].children.iter().map(|row| (row.topic.clone(), row.lines.clone())).collect();
    let cart = Topic::Rule { allow: false, pattern: "/cart/".into(), locales: 1 };
    assert_eq!(
        rows,
        [(Topic::Parameters, vec![7, 8]), (cart, vec![4, 5, 6]), (Topic::Folder("/shop".into()), vec![9, 10])]
    );
}

#[test]
fn in_a_file_past_the_size_limit_a_new_rule_goes_where_it_is_read() {
    let padding = "x".repeat(512_000);
    let before = format!("UA:*;D:/a;#{padding};D:/b");
    check(&before, decide("/secret", false, false), &format!("UA:*;D:/secret$;D:/a;#{padding};D:/b"));
}
