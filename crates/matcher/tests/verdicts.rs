//! Verdicts on small files. `;` stands for a line break.

use robotsmith_matcher::{
    Basis, Crawler, Dialect, Disguise, Document, Doubt, Origin, Path, READ_LIMIT, Reading, Site, Url, Verdict,
};

fn file(short: &str) -> Document {
    Document::parse(
        short.replace(';', "\n").replace("UA:", "User-agent: ").replace("D:", "Disallow: ").replace("A:", "Allow: "),
    )
}

fn judge(document: &Document, agent: &str, path: &str) -> Verdict {
    Reading::new(document, &Crawler::named(agent)).judge(&Url::prepare(path).path)
}

/// One letter a dialect, in the order google, bing, yandex, rfc9309, first-match: `a` allowed, `b` blocked.
#[track_caller]
fn engines(short: &str, path: &str, expected: &str) {
    let verdict = |dialect| {
        Reading::new(&file(short), &Crawler::named("YandexBot").in_dialect(dialect)).judge(&Path::prepare(path))
    };
    let found: String = Dialect::ALL.map(|dialect| if verdict(dialect).allowed { 'a' } else { 'b' }).iter().collect();
    assert_eq!(found, expected, "{short} at {path}");
}

#[test]
fn rfc_2_2_2_longest_match_wins_and_allow_takes_ties() {
    engines("UA:*;D:/shop;A:/shop/sale", "/shop/sale/hats", "aaaab");
    engines("UA:*;A:/shop;D:/shop/cart", "/shop/cart", "bbbba");
    engines("UA:*;D:/tie;A:/tie", "/tie", "aaaab");
    engines("UA:*;D:/", "/robots.txt", "aaaaa");
}

#[test]
fn rfc_2_2_3_wildcards_and_escapes() {
    engines("UA:*;D:/*.zip$", "/a.zip.zip", "bbbbb");
    engines("UA:*;D:/*.zip$", "/a.zip?x", "aaaaa");
    engines("UA:*;D:/ab*b$", "/ab", "aaaaa");
    engines("UA:*;D:*/tmp", "/tmp", "bbbbb");
    engines("UA:*;D:/a$b", "/a$b", "bbbbb");
    engines("UA:*;D:/five%2A", "/five*", "aaabb");
    engines("UA:*;D:/~me", "/%7eme", "aaabb");
    engines("UA:*;D:/çay", "/çay", "baabb");
    engines("UA:*;D:/%c3%a7ay", "/çay", "bbabb");
}

#[test]
fn vendor_quirks_in_reading_lines() {
    engines("UA:*;Dissallow: /x", "/x", "bbaaa");
    engines("UA:*;Disallowed: /x", "/x", "baaaa");
    engines("UA:*;Disallow /x", "/x", "baaaa");
    engines("UA:*;Disallow /x /y", "/x", "aaaaa");
    engines("UA:* bots;D:/x", "/x", "bbaaa");
    engines("UA:*/1;D:/x", "/x", "aaaaa");
    engines("UA:*;D:/x\0y", "/x", "baaaa");
    engines("\u{FEFF}UA:*;D:/x", "/x", "babbb");
    engines("UA:*\rD:/x\r", "/x", "bbbbb");
}

#[test]
fn vendor_quirks_in_grouping_and_ranking() {
    engines("UA:YandexBot;Crawl-delay: 2;UA:other;D:/", "/x", "baabb");
    engines("UA:YandexBot;# note;UA:other;D:/", "/x", "bbabb");
    engines("UA:*;D:/;D:", "/x", "bbabb");
    engines("UA:*;D:/news;A:/ne**", "/news", "aabab");
    engines("UA:*;D:/docs/;A:/docs/index.html", "/docs/", "abbbb");
}

#[test]
fn crawlers_choose_groups_by_their_own_chain() {
    let document = file("UA:*;D:/star;UA:Googlebot;D:/google;UA:Yandex;D:/yandex;UA:MJ12bot/v1.4;D:/mj");
    for (agent, basis, lines) in [
        ("googlebot", Basis::Own, &[3][..]),
        ("Googlebot-Image", Basis::Fallback, &[3]),
        ("Applebot", Basis::Fallback, &[3]),
        ("Storebot-Google", Basis::Star, &[1]),
        ("AdsBot-Google", Basis::IgnoresStar, &[]),
        ("Google-Safety", Basis::IgnoresFile, &[]),
        ("YandexImages", Basis::Fallback, &[5]),
        ("YandexDirect", Basis::IgnoresStar, &[]),
        ("MJ12bot", Basis::Own, &[7]),
        ("MJ", Basis::Star, &[1]),
    ] {
        let selection = Reading::new(&document, &Crawler::named(agent)).selection;
        assert_eq!((selection.basis, &selection.agent_lines[..]), (basis, lines), "{agent}");
    }
}

#[test]
fn a_verdict_is_uncertain_only_where_the_unknown_would_change_it() {
    for (short, agent, path, doubt) in [
        ("UA:msnbot;D:/a", "bingbot", "/a", Some(Doubt::Fallback)),
        ("UA:msnbot;D:/a", "bingbot", "/b", None),
        ("UA:*;D:;D:/", "bingbot", "/a", Some(Doubt::EmptyDisallow)),
        ("UA:*;D:/;A:/a", "Baiduspider", "/a", Some(Doubt::Order)),
        ("UA:*;A:/a;D:/", "Baiduspider", "/a", None),
        ("UA:*;D:/~a", "Googlebot", "/%7Ea", Some(Doubt::UrlSpelling)),
        ("UA:*;D:/", "ChatGPT-User", "/a", Some(Doubt::MayIgnoreFile)),
        ("UA:*;D:/", "Applebot-Extended", "/a", Some(Doubt::StarGroup)),
    ] {
        assert_eq!(judge(&file(short), agent, path).doubt, doubt, "{short} for {agent}");
    }
}

#[test]
fn size_limits_cut_for_google_and_open_all_for_yandex() {
    let head = "User-agent: *\nDisallow: /early\n";
    let padding = "#".repeat(READ_LIMIT - head.len() - "\nDisallow: /cu".len());
    let document = Document::parse(format!("{head}{padding}\nDisallow: /cut-off\nDisallow: /late\n"));
    assert_eq!(document.first_unread_line(), Some(4));
    assert_eq!(
        ["/early", "/cup", "/late"].map(|path| judge(&document, "Googlebot", path).allowed),
        [false, false, true]
    );
    assert!(judge(&document, "YandexBot", "/early").allowed);
    assert_eq!(judge(&document, "bingbot", "/late").doubt, Some(Doubt::ReadLimit));
}

#[test]
fn google_keeps_the_start_of_a_very_long_line() {
    let document = file(&format!("UA:*;D:/{}", "x".repeat(20_000)));
    let blocked = |length| !judge(&document, "Googlebot", &format!("/{}", "x".repeat(length))).allowed;
    assert_eq!([blocked(16_651), blocked(16_652)], [false, true]);
}

#[test]
fn urls_are_read_as_people_type_them() {
    for (typed, origin, path) in [
        (" HTTPS://Example.com:443 ", Some("https://example.com"), "/"),
        ("example.com?q=1#top", Some("https://example.com"), "/?q=1"),
        ("//cdn.example.com/a", Some("https://cdn.example.com"), "/a"),
        ("http://me:pw@localhost:8080/a/./b/../c", Some("http://localhost:8080"), "/a/c"),
        ("https://çiçek.example/ü %c3%bc", Some("https://xn--iek-1lab.example"), "/%C3%BC%20%C3%BC"),
        ("\"https://example.com/a\"", Some("https://example.com"), "/a"),
        ("- <example.com/a>", Some("https://example.com"), "/a"),
        ("boots\t/a.pdf\t120", None, "/a.pdf"),
        (" example.com/a", Some("https://example.com"), "/a"),
        ("shoes/red", None, "/shoes/red"),
        ("about.html", None, "/about.html"),
        ("//double", None, "//double"),
        ("/go?to=https://other.example/", None, "/go?to=https://other.example/"),
    ] {
        let url = Url::prepare(typed);
        assert_eq!((url.origin().as_ref().map(Origin::as_str), url.path.as_str()), (origin, path), "{typed}");
    }
}

#[test]
fn a_file_binds_one_origin() {
    let urls = ["http://a.example/", "https://b.example/1", "/bare", "B.example:443/2"];
    let site = Site::choose(None, urls);
    assert_eq!(site, Site::Guessed(Origin::parse("b.example").unwrap()));
    assert_eq!(urls.map(|url| site.holds(&Url::prepare(url))), [false, true, true, true]);
    assert!(!site.holds(&Url::prepare("http://b.example/")));
    assert!(!site.holds(&Url::prepare("https://www.b.example/")));
}

#[test]
fn headers_name_their_crawler() {
    for (header, token) in [
        ("Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", "Googlebot"),
        ("Googlebot-Image/1.0", "Googlebot-Image"),
        ("Mozilla/5.0 (compatible; MJ12bot/v1.4.8)", "MJ12bot"),
        ("Mozilla/5.0 (compatible; NewBot/0.1; like Googlebot)", "NewBot"),
    ] {
        assert_eq!(Crawler::from_input(header).token, token);
    }
    assert!(Crawler::named("bingbot").answers_to("BİNG"));
}

#[test]
fn other_kinds_of_file_are_named() {
    let utf16: Vec<u8> = "User-agent: *\nDisallow: /".bytes().flat_map(|byte| [byte, 0]).collect();
    assert_eq!(Document::parse(utf16).disguise(), Some(Disguise::Utf16));
    assert_eq!(file("\n<!DOCTYPE html>").disguise(), Some(Disguise::Html));
    assert_eq!(Document::parse(&b"\x1f\x8b\x08\0\0\x03"[..]).disguise(), Some(Disguise::Binary));
    assert_eq!(file("UA:*").disguise(), None);
}

#[test]
fn lines_past_the_first_half_million_are_read_like_any_other() {
    let file = robotsmith_matcher::Document::parse(format!(
        "User-agent: *\n{}Disallow: /late # why\r\nAllow: /x",
        "\n".repeat(600_000)
    ));
    let late = file.line(600_002);
    assert_eq!((file.line_count(), late.value(), late.comment().as_deref()), (600_003, &b"/late"[..], Some("why")));
    assert!(file.get(600_004).is_none() && file.get(0).is_none());
    let verdict = robotsmith_matcher::Reading::new(&file, &robotsmith_matcher::Crawler::named("bingbot"))
        .judge(&robotsmith_matcher::Path::prepare("/late"));
    assert_eq!((verdict.allowed, verdict.doubt), (true, Some(robotsmith_matcher::Doubt::ReadLimit)));
}

#[test]
fn a_search_skips_runs_of_empty_lines_far_down_and_nothing_else() {
    let document = Document::parse(format!("User-agent: *{0}Disallow: /a{0}#", "\n".repeat(600_000)));
    let later: Vec<usize> = document.sparse_lines_in(512_001..usize::MAX).map(|line| line.number).collect();
    assert_eq!(later, [600_001, 600_002, 1_200_001]);
}

#[test]
fn lines_far_down_are_the_same_as_at_the_top_whatever_their_endings() {
    let end = "a\r\n\r\n\r\n\n\n\r\r\r\nAllow: /b # c\n\n\r\n\rd";
    let (alone, far_down) = (Document::parse(end), Document::parse("#\n".repeat(200_000) + end));
    let texts = |document: &Document, first| -> Vec<String> {
        document.lines().skip(first).map(|line| line.text().into_owned()).collect()
    };
    assert_eq!(texts(&far_down, 200_000), texts(&alone, 0));
    assert_eq!(alone.line_count(), 13);
    assert_eq!(Document::parse("#\n".repeat(300_000)).first_unread_line(), Some(256_001));
    assert_eq!(Document::parse("\n".repeat(600_000)).first_unread_line(), Some(512_002));
}
