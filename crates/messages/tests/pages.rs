//! The pages that are put together from findings.

use robotsmith_analysis::findings::{Scope, lint};
use robotsmith_analysis::{Prover, compare};
use robotsmith_matcher::{Document, Robots};
use robotsmith_messages::{Report, digest, effect, reference};

#[test]
fn the_reference_page_is_current() {
    assert!(include_str!("../../../docs/findings.md") == reference(), "run `robotsmith explain > docs/findings.md`");
}

#[test]
fn markup_stays_text_in_the_report() {
    let document = Document::parse("User-agent: <b>\nDisallow: /<script>alert(1)</script> # </pre>");
    let baseline = Document::parse("User-agent: *\nDisallow: /");
    let html = Report { baseline: Some(&baseline), note: "<script>", name: "<script>", ..Report::of(&document) }.html();
    assert!(html.contains("&lt;script&gt;") && !html.contains("<script>") && html.matches("</pre>").count() == 1);
}

#[test]
fn copies_of_a_mistake_count_once_and_are_fixed_together() {
    let rules = ["", "/de", "/fr"].map(|locale| format!("Disallow: {locale}/news/\nAllow: {locale}/news/archive/\n"));
    let document = Document::parse(format!("User-agent: *\nDisallow: /*?order=\n{}", rules.concat()));
    let groups = digest(&document, &lint(&Prover::new(), &document, &Scope::default()), 10);
    let group = groups.iter().find(|group| group.code == "allow-too-wide").unwrap();
    assert_eq!((group.count, group.lines.len(), group.items[0].copies), (1, 3, 2));
    assert_eq!(group.items[0].quotes, ["Allow: /news/archive/ (line 4)", "Disallow: /*?order= (line 2)"]);

    let fixed = group.items[0].fix.as_ref().unwrap().1.propose(&Prover::new(), &document).document;
    let fixed = Robots::parse(fixed.bytes());
    for locale in ["", "/de", "/fr"] {
        assert!(!fixed.is_allowed("Googlebot", &format!("{locale}/news/archive/?order=new")));
        assert!(fixed.is_allowed("Googlebot", &format!("{locale}/news/archive/")));
    }
}

#[test]
fn a_change_is_summed_up_by_what_it_does_to_search_engines() {
    let old = Document::parse("User-agent: *\nDisallow: /cart/\n");
    for (rules, start, is_grave) in [
        ("Disallow: /", "The whole site is now blocked for Googlebot", true),
        ("Disallow: /\nAllow: /health$", "The home page is now blocked", true),
        (
            "Disallow: /cart/\nDisallow: /a/\nUser-agent: GPTBot\nDisallow: /",
            "1 area is now blocked for Googlebot",
            false,
        ),
        ("Disallow:", "The whole site is now open", false),
        ("Disallow: /cart/*", "Identical", false),
    ] {
        let new = Document::parse(format!("User-agent: *\n{rules}\n"));
        let found = effect(&Prover::new(), &old, &new, &compare(&Prover::new(), &old, &new, None));
        assert!(found.sentence.starts_with(start) && found.is_grave == is_grave, "{found:?}");
    }
}

#[test]
fn the_summary_says_for_whom_its_example_holds() {
    let search = |text: &str| {
        let rows = robotsmith_analysis::grid(&robotsmith_analysis::Prover::new(), &Document::parse(text), &[]);
        robotsmith_messages::overview(&rows).remove(0)
    };
    assert_eq!(search("User-agent: *\nDisallow: /api/").detail, "1 rule blocks URLs such as /api/");
    assert_eq!(
        search("User-agent: *\nDisallow: /api/\nUser-agent: Googlebot\nAllow: /").detail,
        "Googlebot may fetch every URL. 1 rule blocks URLs such as /api/ for bingbot, YandexBot."
    );
    let alarm = |token| search(&format!("User-agent: {token}\nDisallow: /")).alarm.map(|alarm| alarm.name());
    assert_eq!([alarm("Yandex"), alarm("bingbot")], [Some("warning"), Some("error")]);
}

#[test]
fn a_report_counts_the_urls_that_it_leaves_out_and_quotes_no_line_for_a_missing_sitemap() {
    let document = Document::parse("User-agent: *\nDisallow: /cart");
    let site = robotsmith_matcher::Origin::parse("shop.example");
    let html = Report { site, urls_on_other_hosts: 2, ..Report::of(&document) }.html();
    assert!(html.contains("2 URLs that you typed are on other hosts") && html.contains("names no sitemap"));
    assert!(!html.contains("(line 2)"));
}

#[test]
fn the_summary_names_an_opt_out_token_only_where_the_file_does() {
    let ai_search = |text: &str| {
        robotsmith_messages::overview(&robotsmith_analysis::grid(&Prover::new(), &Document::parse(text), &[]))
            .remove(2)
            .detail
    };
    assert_eq!(ai_search("User-agent: *\nDisallow: /api/"), "1 rule blocks URLs such as /api/");
    let named = ai_search("User-agent: *\nDisallow: /api/\nUser-agent: YandexAdditionalBot\nAllow: /");
    assert!(named.starts_with("YandexAdditionalBot may fetch every URL."), "{named}");
}
