//! Every finding, from a file that raises it to its sentence and its fix. `cargo insta review` shows a changed snapshot.

#[expect(dead_code, reason = "the other tests use the rest")]
mod common;

use common::file;
use robotsmith_analysis::findings::{CHECKS, Finding, Scope, Severity, dismissal, lint};
use robotsmith_analysis::{Prover, Review, grid, marks};
use robotsmith_matcher::{Crawler, Document, Origin, READ_LIMIT};
use std::fmt::Write;

fn findings(document: &Document) -> Vec<Finding> {
    lint(&Prover::new(), document, &Scope { crawler: None, site: Origin::parse("example.com") })
}

fn with_code(document: &Document, code: &str) -> Vec<Finding> {
    findings(document).into_iter().filter(|finding| finding.code == code).collect()
}

/// Files that raise a check's other messages, or that are too long to be its example.
fn more_files(code: &str) -> Vec<Document> {
    let cloudflare = |own| {
        format!("# BEGIN Cloudflare Managed content;UA:*;A:/;UA:GPTBot;D:/;# END Cloudflare Managed Content;{own}")
    };
    let many = |count: usize| (0..count).fold("UA:*".to_owned(), |text, n| text + &format!(";D:/{n}/"));
    let files = |shorts: &[&str]| shorts.iter().map(|short| file(short)).collect();
    match code {
        "not-robots-txt" => files(&["{\\rtf1", "\u{1}\u{2}\0"]),
        "wrong-encoding" => vec![Document::parse(&b"User-agent: *\nDisallow: /caf\xE9"[..])],
        "size-limit" => files(&[
            &format!("UA:*;D:/a;#{};D:/b", "x".repeat(512_000)),
            &many(2049),
            &many(10_000),
            &format!("UA:*;D:/{}", "x".repeat(1024)),
        ]),
        "undecided" => files(&[&format!(
            "UA:*;D:/*a*b{0};D:/*b*a{0};A:/{1}*;D:/{2}",
            "*".repeat(50),
            "*a".repeat(20),
            "*b".repeat(20)
        )]),
        "cloudflare-undoes-block" => files(&[&cloudflare("UA:*;D:/$"), &cloudflare("UA:GPTBot;A:/")]),
        "invisible-character" => files(&["\u{FEFF}UA:*;D:/a", "UA:*\u{A0};D:/a", "Sitemap:\u{A0}https://e.example/s"]),
        "joined-lines" => {
            files(&["UA:* D:/a D:/b # both", "UA:*;D:/Sitemap: https://example.com/s.xml", "UA:*;D:D:/a"])
        }
        "missing-colon" => files(&["sitemap https://example.com/s.xml", "UA:*;Disallow = /a"]),
        "hash-in-rule" => files(&["UA:*;D:/#*"]),
        "site-blocked" => files(&["UA:*;D:/;A:/a"]),
        "assets-blocked" => files(&["UA:*;D:/*.css$", "UA:*;A:/$;A:/blog/;D:/", "UA:*;D:/wp-admin/;D:/*?"]),
        "sitemap-unreachable" => files(&["Sitemap: https://undefined/s.xml", "Sitemap: http://192.168.1.5/s.xml"]),
        "misspelt-crawler" => files(&["UA:*bot;D:/", "UA:Googlebot Images;D:/a"]),
        "retired-crawler" => files(&["UA:ia_archiver;D:/"]),
        "never-matches" => files(&[
            "UA:*;D:https://example.com/a",
            "UA:*;D:https://help.example.com/a",
            "UA:*;D:/../a",
            "UA:*;D:/a /b",
            "UA:*;D:/my files",
            "UA:*;D:/*<script",
        ]),
        "needs-escaping" => files(&["UA:*;D:/%c3%bc"]),
        "no-effect" => files(&["UA:*;D:/a;D:/a", "UA:*;A:/ab;D:/a**", "UA:*;A:/a;D:/b", "UA:a;A:/a;UA:b;D:/"]),
        "allow-loses" => files(&["UA:*;A:/a;D:/a*"]),
        "allow-too-wide" => files(&["UA:*;A:/api/*.js;D:/api/"]),
        "engines-disagree" => files(&["UA:*;;UA:b;D:/a", "UA:*;D:/;D:", "UA:*;A:/a/index.html;D:/a/"]),
        "ignored-line" => files(&["UA:*;Noindex: /a", "Host: e.example", "Visit-time: 0100", "we are hiring"]),
        "bad-value" => files(&[
            "UA:*;Crawl-delay: 5s",
            "Clean-param: a&&b",
            "UA:*;Content-Signal: ai-train=never",
            "UA:*;Content-Usage: train-ai=no",
            "License: MIT",
        ]),
        _ => Vec::new(),
    }
}

fn shown(document: &Document) -> String {
    if document.bytes().len() > 400 {
        return format!("({} lines)", document.line_count());
    }
    document.lines().map(|line| line.text().escape_debug().to_string()).collect::<Vec<_>>().join(" ⏎ ")
}

#[test]
fn each_finding_is_raised_put_in_words_and_settled_by_its_fix() {
    for check in CHECKS {
        // The examples of these two only stand for files that are too long to show.
        let example = (!matches!(check.code, "size-limit" | "undecided")).then(|| Document::parse(check.before));
        let mut snapshot = String::new();
        for document in example.into_iter().chain(more_files(check.code)) {
            let found = with_code(&document, check.code);
            assert!(!found.is_empty(), "no {} in {}", check.code, shown(&document));
            writeln!(snapshot, "{}", shown(&document)).unwrap();
            for Finding { severity, line, message, example, fix, .. } in &found {
                writeln!(
                    snapshot,
                    "  {} on line {line}: {}\n    {}",
                    severity.name(),
                    message.english,
                    message.turkish
                )
                .unwrap();
                if let Some(example) = example {
                    writeln!(snapshot, "    example: {example}").unwrap();
                }
                if let Some(fix) = fix {
                    let fixed = fix.task.propose(&Prover::new(), &document).document;
                    writeln!(snapshot, "    {:?} ({:?}): {}", fix.label, fix.kind, shown(&fixed)).unwrap();
                    assert!(
                        with_code(&fixed, check.code).iter().all(|left| left.message != *message),
                        "{}",
                        shown(&fixed)
                    );
                }
            }
        }
        assert!(with_code(&Document::parse(check.after), check.code).is_empty(), "{}", check.code);
        insta::with_settings!({ omit_expression => true }, { insta::assert_snapshot!(check.code, snapshot) });
    }
}

#[test]
fn usual_files_raise_no_alarm() {
    for short in [
        "",
        "UA:*;D:",
        "UA:*;A:/wp-admin/admin-ajax.php;D:/wp-admin/;;Sitemap: https://e.example/s.xml",
        "UA:Mediapartners-Google;D:;;UA:*;D:/search;Crawl-delay: 0.5",
        "UA:MJ12bot;UA:Sogou web spider;UA:HTTrack [NC,OR];D:/",
        "UA:*;A:/$;D:/",
        "UA:*;A:/$;A:/blog/;A:/*.css;D:/",
        "UA:*;D:/wiki/Special:Search;D:/wiki/Sitemap:Index;D:/*,*;D:/.*;D:/index.*;D:/a/# an old folder;D:/*?",
        "UA:*;D:/a;Clean-param: utm_source& /a;=======",
    ] {
        let alarms: Vec<_> =
            findings(&file(short)).into_iter().filter(|finding| finding.severity != Severity::Note).collect();
        assert!(alarms.is_empty(), "{short}: {alarms:?}");
    }
}

#[test]
fn a_comment_dismisses_a_finding() {
    let staging = file("UA:*;D:/ # staging");
    for line in [Some(2), None] {
        let dismissed = dismissal(&staging, "site-blocked", line).propose(&Prover::new(), &staging).document;
        assert!(findings(&dismissed)[0].dismissed);
    }
    assert!(!findings(&file("UA:*;D:/ # robotsmith-ignore: tie"))[0].dismissed);
}

#[test]
fn a_thousand_parameters_against_a_thousand_allows_are_decided() {
    for allow in ["/folder-N/", "/*?keepN="] {
        let rules = (0..1000).map(|n| format!(";D:/*?pN=;A:{allow}").replace('N', &n.to_string()));
        assert!(with_code(&file(&format!("UA:*{}", rules.collect::<String>())), "undecided").is_empty(), "{allow}");
    }
}

#[test]
fn a_rule_that_the_size_limit_cuts_short_is_named_and_makes_no_other_rule_needless() {
    let head = "User-agent: *\nDisallow: /shop/cart\nDisallow: /shop/cart\n#";
    let padding = "x".repeat(READ_LIMIT - head.len() - "\nDisallow: /sh".len());
    let document = Document::parse(format!("{head}{padding}\nDisallow: /shoes/\n"));
    let [cut] = &with_code(&document, "size-limit")[..] else { panic!("not one finding") };
    assert!(cut.message.english.contains("reads this line as “Disallow: /sh”"), "{}", cut.message.english);
    assert_eq!(cut.example.as_deref(), Some("/sh"));
    let idle: Vec<_> = with_code(&document, "no-effect").into_iter().map(|idle| (idle.line, idle.other_line)).collect();
    assert_eq!(idle, [(3, Some(2))]);
}

#[test]
fn a_review_gives_what_its_parts_give_alone() {
    let (prover, scope, bing) = (Prover::new(), Scope::default(), Crawler::named("bingbot"));
    for document in CHECKS.iter().map(|check| Document::parse(check.before)) {
        let together = Review::of(&prover, &document, &bing, None, &scope);
        let alone = Review {
            marks: marks(&prover, &document, &bing),
            findings: lint(&prover, &document, &scope),
            grid: grid(&prover, &document, &[]),
        };
        assert_eq!(format!("{together:?}"), format!("{alone:?}"));
    }
}

#[test]
fn a_review_whose_marks_run_out_of_budget_decides_no_less_than_lint_alone() {
    let document = file("UA:Googlebot;A:/a*b;D:/*a;D:/*b;A:/*c;UA:*;D:/a;D:/a/b;D:/a/c");
    let (scope, chosen) =
        (Scope { crawler: Some(Crawler::named("Storebot-Google")), site: None }, Crawler::named("Googlebot"));
    let is_decided = |findings: &[Finding]| findings.iter().all(|finding| finding.code != "undecided");
    for budget in 0..2_000 {
        let together = Review::of(&Prover::with_budget(budget), &document, &chosen, None, &scope).findings;
        assert!(
            is_decided(&together) || !is_decided(&lint(&Prover::with_budget(budget), &document, &scope)),
            "{budget}"
        );
    }
}
