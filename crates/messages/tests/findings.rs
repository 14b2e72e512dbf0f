//! Every finding, from a file that raises it to its sentence. `;` stands for a line break.

use robotsmith_analysis::Prover;
use robotsmith_analysis::findings::{Finding, Scope, Severity, codes, dismissal, lint};
use robotsmith_matcher::Document;
use robotsmith_messages::{Language, Report, keys, lookup, reference, say};
use std::collections::BTreeSet;

fn file(short: &str) -> Document {
    Document::parse(
        short.replace(';', "\n").replace("UA:", "User-agent: ").replace("D:", "Disallow: ").replace("A:", "Allow: "),
    )
}

fn findings(document: &Document) -> Vec<Finding> {
    lint(&Prover::new(), document, &Scope::default())
}

fn cases() -> Vec<(&'static str, usize, Document)> {
    let cloudflare = |own: &str| {
        format!("# BEGIN Cloudflare Managed content;UA:*;A:/;UA:GPTBot;D:/;# END Cloudflare Managed Content;{own}")
    };
    let many = |count: usize| (0..count).fold("UA:*".to_owned(), |text, n| text + &format!(";D:/{n}/"));
    let explosive =
        format!("UA:*;D:/*a*b{0};D:/*b*a{0};A:/{1}*;D:/{2}", "*".repeat(50), "*a".repeat(20), "*b".repeat(20));
    let generated = [
        ("size-limit.file", 3, format!("UA:*;D:/a;#{};D:/b", "x".repeat(512_000))),
        ("size-limit.many-rules", 2050, many(2049)),
        ("size-limit.too-many-rules", 1, many(10_000)),
        ("size-limit.long-rule", 2, format!("UA:*;D:/{}", "x".repeat(1024))),
        ("cloudflare-undoes-block.theirs", 8, cloudflare("UA:*;D:/")),
        ("cloudflare-undoes-block.yours", 8, cloudflare("UA:GPTBot;A:/")),
        ("undecided", 4, explosive),
    ];
    let written = [
        ("not-robots-txt.html", 1, "<html>"),
        ("not-robots-txt.rich-text", 1, "{\\rtf1"),
        ("not-robots-txt.binary", 1, "\u{1}\u{2}\0"),
        ("wrong-encoding.utf16", 1, "U\0s\0e\0r\0"),
        ("invisible-character.bom", 1, "\u{FEFF}UA:*;D:/a"),
        ("invisible-character.agent", 1, "UA:*\u{A0};D:/a"),
        ("invisible-character.rule", 2, "UA:*;D:/a\u{200B}"),
        ("invisible-character.other", 1, "Sitemap:\u{A0}https://e.example/s"),
        ("joined-lines", 1, "UA:* D:/a D:/b"),
        ("misspelt-crawler.nameless", 1, "UA:*bot;D:/"),
        ("site-blocked.all", 2, "UA:*;D:/"),
        ("site-blocked.nearly", 2, "UA:*;D:/;A:/a"),
        ("home-blocked", 2, "UA:*;D:/$"),
        ("assets-blocked", 2, "UA:*;D:/*.css$"),
        ("sitemap-blocked", 3, "UA:*;D:/*.xml;Sitemap: https://e.example/s.xml"),
        ("group-runs-on", 1, "UA:*;Crawl-delay: 1;;UA:Rude;D:/"),
        ("group-loses-rules", 3, "UA:*;D:/a;UA:GPTBot;A:/"),
        ("rule-outside-group", 1, "D:/a"),
        ("repeated-group", 3, "UA:a;D:/a;UA:A;D:/b"),
        ("misspelt-crawler.nobody", 1, "UA:Googelbot;D:/a"),
        ("misspelt-crawler.other", 1, "UA:Googlebot Images;D:/a"),
        ("retired-crawler.replaced", 1, "UA:anthropic-ai;D:/"),
        ("retired-crawler.gone", 1, "UA:ia_archiver;D:/"),
        ("crawler-list", 1, "UA:GPTBot, CCBot;D:/"),
        ("never-matches.full-url", 2, "UA:*;D:https://e.example/a"),
        ("never-matches.other-host", 2, "UA:*;D:https://staging.e.example/"),
        ("never-matches.no-slash", 2, "UA:*;D:admin"),
        ("never-matches.dots", 2, "UA:*;D:/../a"),
        ("never-matches.several", 2, "UA:*;D:/a /b"),
        ("never-matches.space", 2, "UA:*;D:/my files"),
        ("never-matches.symbol", 2, "UA:*;D:/<id>"),
        ("needs-escaping.non-ascii", 2, "UA:*;D:/ürün"),
        ("needs-escaping.lower-case", 2, "UA:*;D:/%c3%bc"),
        ("several-paths", 2, "UA:*;D:/a,/b"),
        ("regex-habit", 2, "UA:*;D:/.*\\.php$"),
        ("dollar-inside", 2, "UA:*;D:/a$*"),
        ("parameter-gap", 2, "UA:*;D:/*?sort="),
        ("no-effect.duplicate", 3, "UA:*;D:/a;D:/a"),
        ("no-effect.covered", 2, "UA:*;D:/a/b;D:/a"),
        ("no-effect.overruled", 2, "UA:*;A:/ab;D:/a**"),
        ("no-effect.opens-nothing", 2, "UA:*;A:/a;D:/b"),
        ("no-effect.holds-group", 2, "UA:a;A:/a;UA:b;D:/"),
        ("allow-in-other-group", 2, "UA:*;A:/a/b;UA:Googlebot;D:/a/"),
        ("tie", 2, "UA:*;D:/a;A:/a"),
        ("allow-loses.everywhere", 2, "UA:*;A:/a;D:/a*"),
        ("allow-loses.somewhere", 2, "UA:*;A:/*.css;D:/includes/"),
        ("allow-too-wide.crossing", 2, "UA:*;A:/*?page=;D:/cart/"),
        ("allow-too-wide.json", 2, "UA:*;A:/api/*.js;D:/api/"),
        ("engines-disagree.grouping", 1, "UA:*;;UA:b;D:/a"),
        ("engines-disagree.empty-disallow", 3, "UA:*;D:/;D:"),
        ("engines-disagree.index-page", 2, "UA:*;A:/a/index.html;D:/a/"),
        ("engines-disagree.length", 3, "UA:*;A:/p;D:/p$"),
        ("order-matters", 3, "UA:*;D:/a;A:/a/b"),
        ("key-typo", 2, "UA:*;Disalow: /a"),
        ("key-prefix", 2, "UA:*;DisallowTraining: /"),
        ("missing-colon", 2, "UA:*;Disallow /a"),
        ("ignored-line.misspelt", 2, "UA:*;Disllow: /a"),
        ("ignored-line.noindex", 2, "UA:*;Noindex: /a"),
        ("ignored-line.host", 1, "Host: e.example"),
        ("ignored-line.unknown", 1, "Visit-time: 0100"),
        ("ignored-line.junk", 1, "we are hiring"),
        ("bad-value.sitemap", 1, "Sitemap: /s.xml"),
        ("bad-value.crawl-delay", 2, "UA:*;Crawl-delay: 5s"),
        ("bad-value.clean-param", 1, "Clean-param: a&&b"),
        ("bad-value.content-signal", 2, "UA:*;Content-Signal: ai-train=never"),
        ("bad-value.content-usage", 2, "UA:*;Content-Usage: train-ai=no"),
        ("bad-value.license", 1, "License: MIT"),
    ];
    let not_utf8 = ("wrong-encoding.rule", 2, Document::parse(&b"User-agent: *\nDisallow: /caf\xE9"[..]));
    let generated = generated.iter().map(|(key, line, short)| (*key, *line, file(short)));
    written.iter().map(|(key, line, short)| (*key, *line, file(short))).chain(generated).chain([not_utf8]).collect()
}

#[test]
fn each_finding_is_raised_put_in_words_and_settled_by_its_fix() {
    let cases = cases();
    for (key, line, document) in &cases {
        let all = findings(document);
        let finding = all.iter().find(|f| f.message.key == *key && f.line == *line).unwrap_or_else(|| {
            panic!("no {key} among {:?}", all.iter().map(|f| (f.message.key, f.line)).collect::<Vec<_>>())
        });
        for language in [Language::English, Language::Turkish] {
            language.select();
            assert!(!say(&finding.message).contains('{') && say(&finding.message) != *key, "{key}");
        }
        if let Some(fix) = finding.fix.as_ref().filter(|_| *key != "cloudflare-undoes-block.theirs") {
            assert_ne!(lookup(fix.label), fix.label);
            let fixed = fix.task.propose(&Prover::new(), document).document;
            assert!(
                !findings(&fixed).iter().any(|f| f.message == finding.message && f.agents == finding.agents),
                "{key} in {fixed:?}"
            );
        }
    }
    let is_finding = |key: &&str| {
        codes().any(|code| key.split('.').next() == Some(code)) && !key.ends_with(".title") && !key.ends_with(".about")
    };
    assert_eq!(keys().filter(is_finding).collect::<BTreeSet<_>>(), cases.iter().map(|case| case.0).collect());
}

#[test]
fn usual_files_raise_no_alarm() {
    for short in [
        "",
        "UA:*;D:",
        "UA:*;A:/wp-admin/admin-ajax.php;D:/wp-admin/;;Sitemap: https://e.example/s.xml",
        "UA:Mediapartners-Google;D:;;UA:*;D:/search;Crawl-delay: 0.5",
        "UA:MJ12bot;UA:Sogou web spider;D:/",
        "UA:*;A:/$;D:/",
    ] {
        assert!(findings(&file(short)).iter().all(|finding| finding.severity == Severity::Note), "{short}");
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
fn the_reference_page_is_current() {
    assert!(!reference().contains(".title") && !reference().contains(".about"));
    assert!(include_str!("../../../docs/findings.md") == reference(), "run `robotsmith explain > docs/findings.md`");
}

#[test]
fn markup_stays_text_in_the_report() {
    let document = file("UA:<b>;D:/<script>alert(1)</script> # </pre>");
    let html = Report { document: &document, baseline: Some(&file("UA:*;D:/")), site: None, paths: &[] }.html();
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script>") && html.matches("</pre>").count() == 1);
}
