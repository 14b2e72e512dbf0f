//! Each format, as tools write it and as people save it again.

use flate2::{Compression, write::GzEncoder};
use robotsmith_bulk::{Options, Problem, Role, Skip, Source, Summary, read};
use robotsmith_matcher::{Crawler, Origin};
use std::assert_matches;
use std::io::Write;

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Each record as its URL without `https://shop.example`, then whatever else is known.
fn read_with(bytes: &[u8], options: Options) -> Result<(Vec<String>, Summary), Problem> {
    let (mut records, googlebot) = (Vec::new(), Crawler::named("Googlebot"));
    let summary = read(bytes, &Options { agent: "Googlebot".into(), ..options }, &mut |record| {
        let known = [
            Some(record.url.replace("https://shop.example", "")),
            record.source.crawler(&googlebot).map(|crawler| crawler.token.to_string()),
            (record.source == Source::Resource).then(|| "resource".into()),
            record.weight.map(|weight| format!("x{weight}")),
            record.status.map(|status| status.to_string()),
            record.noindex.map(|noindex| if noindex { "noindex" } else { "index" }.into()),
        ];
        records.push(known.into_iter().flatten().collect::<Vec<_>>().join(" "));
        Ok(())
    })?;
    Ok((records, summary))
}

fn records(bytes: impl AsRef<[u8]>) -> Vec<String> {
    read_with(bytes.as_ref(), Options::default()).unwrap().0
}

fn skipped(bytes: impl AsRef<[u8]>) -> Vec<(Skip, u64)> {
    read_with(bytes.as_ref(), Options::default())
        .unwrap()
        .1
        .skipped
        .iter()
        .map(|skipped| (skipped.reason, skipped.count))
        .collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> Problem {
    read_with(bytes.as_ref(), Options::default()).unwrap_err()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_plain_list_keeps_its_commas_and_spaces() {
    assert_eq!(records(sample("list.txt")), ["/a,b.html", "/cart/my list", "shop.example/c"]);
    assert_eq!(skipped(sample("list.txt")), [(Skip::Heading, 1), (Skip::NoUrl, 1)]);
    assert_eq!(records("/a,1.html\r/b,2.html"), ["/a,1.html", "/b,2.html"]);
    assert_eq!(skipped(b"/ok\n/caf\xE9"), [(Skip::Encoding, 1)]);
}

#[test]
fn a_separator_inside_urls_never_cuts_them_silently() {
    assert_eq!(records("Pages to check, March\n/p,q?sort=1\n/r,s?sort=2\n"), ["/p,q?sort=1", "/r,s?sort=2"]);
    assert_eq!(refusal("/map/51.5,0.12\n/ids/1,2\n"), Problem::AmbiguousSeparator);
    assert_eq!(records("URL\n/map/51.5,0.12\n/ids/1,2\n"), ["/map/51.5,0.12", "/ids/1,2"]);
    assert_eq!(refusal("/product,123\n/article,456\n"), Problem::AmbiguousSeparator);
    assert_eq!(records("https://shop.example/a https://shop.example/b\n/c\n/d"), ["/a", "/b", "/c", "/d"]);
    assert_eq!(records("URL,Title,Text\n/a,A,\"one\nsee, https://shop.example/x\"\n"), ["/a"]);
}

#[test]
fn weights_are_the_pages_own() {
    assert_eq!(records("Current URL,Previous traffic,Current traffic\n/a,9,1\n"), ["/a x1"]);
    assert_eq!(records("Address,Crawl Depth\n/a,3\n"), ["/a"]);
    assert_eq!(records("Url;Traffic (%)\n/a;12.345\n/b;50.25\n"), ["/a x12.345", "/b x50.25"]);
    assert_eq!(records("# Days\nDay,Users\n1,5\n2,6\n3,7\n\n# Pages\nPage path,Views\n/a,5\n"), ["/a x5"]);
}

#[test]
fn a_crawl_export_gives_status_and_robots_rules() {
    assert_eq!(
        records(sample("crawl.csv")),
        ["/ 200 index", "/cart/a,b 200 noindex", "/cart/old 200 index", "/staff 403"]
    );
}

#[test]
fn search_console_reads_the_same_however_it_is_saved() {
    let text = String::from_utf8(sample("pages.csv")).unwrap();
    let excel = format!(
        "sep=;\r\nExport;https://shop.example/\r\n;;;;\r\n{}",
        text.replace(',', ";").replace("1200", "1.200").replace('\n', "\r\n")
    );
    for saved in [
        text.clone().into_bytes(),
        excel.into_bytes(),
        utf16(&text.replace(',', "\t")),
        gzip(text.as_bytes()),
        sample("console.zip"),
    ] {
        assert_eq!(records(saved), ["/ürün x1200", "/cart/x x35", "/sale?sort=price x7"]);
    }
    assert_eq!(records(sample("console.xlsx")), ["/a x1234", "/cart/ x2"]);
}

#[test]
fn the_url_column_is_chosen_by_content_site_or_the_user() {
    assert_eq!(records(sample("positions.csv")), ["/boots x120", "/ x40"]);
    let links = utf16(
        "\"Kaynak\"\t\"Hedef\"\n\"https://a.example/1\"\t\"https://shop.example/x\"\n\"https://b.example/2\"\t\"https://shop.example/y\"\n",
    );
    assert_eq!(records(&links), ["/x", "/y"]);
    let first = |options| read_with(&links, options).map(|(records, _)| records[0].clone());
    assert_eq!(
        first(Options { site: Origin::parse("a.example"), ..Options::default() }).unwrap(),
        "https://a.example/1"
    );
    assert_eq!(
        first(Options { columns: [(Role::Url, "kaynak".into())].into(), ..Options::default() }).unwrap(),
        "https://a.example/1"
    );
    assert_matches!(
        first(Options { columns: [(Role::Url, "3".into())].into(), ..Options::default() }),
        Err(Problem::NoSuchColumn(_))
    );
    assert_eq!(records("# GA4\n# Start date: 20260101\n\nPage path,Views\n/a,5\n/b,3\n"), ["/a x5", "/b x3"]);
    assert_eq!(
        skipped("URL,Last crawled\n/a,2026-01-01\n/b,c,2026-01-01\n/d,2026-01-01\n"),
        [(Skip::Heading, 1), (Skip::ExtraCells, 1)]
    );
}

#[test]
fn sitemaps_indexes_and_feeds() {
    let expected =
        ["/sale?a=1&b=2", "/media/a.jpg Googlebot-Image", "https://cdn.example/b.jpg Googlebot-Image", "/cart/"];
    assert_eq!(records(gzip(&sample("sitemap.xml"))), expected);
    let index = read_with(
        b"<sitemapindex><sitemap><loc>https://shop.example/1.xml</loc></sitemap></sitemapindex>",
        Options::default(),
    );
    assert_eq!(index.unwrap().1.children, ["https://shop.example/1.xml"]);
    assert_eq!(records("<rss><channel><link>/home</link><item><link>/post</link></item></channel></rss>"), ["/post"]);
    assert_eq!(
        records(
            "<feed><link href='/home'/><entry><link rel='edit' href='/e'/><link href='/p?a&amp;b'/></entry></feed>"
        ),
        ["/p?a&b"]
    );
}

#[test]
fn each_log_hit_has_its_own_crawler() {
    assert_eq!(
        records(sample("access.log")),
        ["/cart/1 Googlebot 200", "/caf%C3%A9?q=%22a%22 GPTBot 200", "/robots.txt bingbot 503"]
    );
    assert_eq!(skipped(sample("access.log")), [(Skip::NotCrawler, 1), (Skip::Unreadable, 1)]);
    let iis = "#Fields: cs-uri-stem cs-uri-query cs(User-Agent) sc-status\n/a b=1 Mozilla/5.0+(compatible;+bingbot/2.0) 200\n#Fields: sc-status cs-uri-stem\n404 /c\n";
    assert_eq!(records(iis), ["/a?b=1 bingbot 200", "/c 404"]);
    let balancer = "https 2026-03-03T10:00:00Z app/x 192.0.2.1:1 192.0.2.2:80 0.0 0.0 0.0 200 200 34 366 \"GET https://shop.example:443/a HTTP/1.1\" \"CCBot/2.0\" - -";
    assert_eq!(records(balancer), [":443/a CCBot 200"]);
    let by_host = "shop.example:443 192.0.2.1 - - [03/Mar/2026:10:00:00 +0000] \"GET /a HTTP/1.1\" 200 5 \"android-app://a.b/\" \"CCBot/2.0\"";
    assert_eq!(records(by_host), ["//shop.example/a CCBot 200"]);
    let json = r#"{"ClientRequestHost":"shop.example","ClientRequestURI":"/a?b","EdgeResponseStatus":200,"ClientRequestUserAgent":"ClaudeBot/1.0"}"#;
    assert_eq!(records(gzip(json.as_bytes())), ["//shop.example/a?b ClaudeBot 200"]);
}

#[test]
fn a_log_is_read_by_what_its_fields_hold() {
    for log in [
        r#"{"a":"https://ref.example/","b":"/shop","c":"sort=up","d":"shop.example","e":"CCBot/2.0 (x)","f":200,"size":512}"#,
        r#"[{"RequestPath":"/shop?sort=up","RequestHost":"shop.example","ServiceURL":{"Path":""},"request_User-Agent":"CCBot/2.0","DownstreamStatus":200}]"#,
        r#"{"request":{"uri":"/shop?sort=up","host":"shop.example","headers":{"User-Agent":["CCBot/2.0"]}},"status":200}"#,
        r#"{"cs(Host)":"d1.cloudfront.net","cs-uri-stem":"/shop","cs-uri-query":"sort=up","sc-status":"200","cs(User-Agent)":"A/5.0%2520(CCBot/2.0)","x-host-header":"shop.example"}"#,
        "requestPath,requestQueryString,responseStatusCode,requestUserAgent,host\n/shop,sort=up,200,CCBot/2.0,shop.example\n",
        "#Fields: cs-host cs-uri cs(User-Agent) sc-status\nshop.example \"/shop?sort=up\" \"A/5.0 (CCBot/2.0; b)\" 200\n",
        "Jan 4 lb haproxy[1]: 192.0.2.1:5 [04/Jan/2027:10:00:00.000] web app/a 0/0/1/2/3 200 512 - - ---- 1/1/0/0/0 0/0 {shop.example|CCBot/2.0} \"GET /shop?sort=up HTTP/1.1\"",
        "192.0.2.1 - - [04/Jan/2027:10:00:00 +0000] \"GET /shop?sort=up HTTP/1.1\" 200 5 \"-\" \"shop.example\" \"CCBot/2.0\"",
    ] {
        assert_eq!(records(log), ["//shop.example/shop?sort=up CCBot 200"], "{log}");
    }
    let two_paths = br#"{"path":"/a","rewritten":"/b","ua":"CCBot/2.0"}"#;
    let columns = [(Role::Url, "rewritten".into()), (Role::Agent, "0".into())].into();
    let (records, summary) = read_with(two_paths, Options { columns, ..Options::default() }).unwrap();
    assert!(records == ["/b"] && summary.lacks_agents);
}

#[test]
fn a_url_that_was_not_judged_is_counted() {
    let whole = "192.0.2.1 - - [04/Jan/2027:10:00:00 +0000] \"GET /a HTTP/1.1\" 200 5 \"-\" \"CCBot/2.0\"";
    for text in [
        "URL,Clicks\n/a,1\n/b,2\nfiles/x.zip,3\n".into(),
        "/a\nhttps://shop.example/a-long-…\n".into(),
        "/a\ndata.parquet\n".into(),
        "<urlset><url><loc>/a</loc></url><url><loc></loc></url></urlset>".into(),
        "{\"url\":\"/a\"}\n{\"url\":\"/b".into(),
        format!("{whole}\n{}", &whole[..52]),
    ] {
        assert_eq!(read_with(text.as_bytes(), Options::default()).unwrap().1.untested(), 1, "{text}");
    }
}

#[test]
fn a_sitemap_or_feed_gives_all_its_urls() {
    let sitemap = "<urlset><url><loc>/en</loc><x:link rel='alternate' href='/de'/><v:video><v:thumbnail_loc>/t.jpg</v:thumbnail_loc>\
        <v:content_loc>/v.mp4</v:content_loc></v:video></url></urlset>";
    assert_eq!(records(sitemap), ["/en", "/de", "/t.jpg Googlebot-Image", "/v.mp4 Googlebot-Video"]);
    let feed = b"<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><item><title>A&nbsp;& B</title>\
        <g:link>/caf\xE9?a=1&b=2</g:link><g:image_link>/m.jpg</g:image_link></item></channel></rss>";
    assert_eq!(records(feed), ["/café?a=1&b=2", "/m.jpg Googlebot-Image"]);
    assert_eq!(
        records(utf16("<?xml version='1.0' encoding='UTF-16'?><urlset><url><loc>/é</loc></url></urlset>")),
        ["/é"]
    );
}

#[test]
fn a_page_has_its_social_images_and_cannot_be_read_once_its_files_are_renamed() {
    let page = "<link rel=canonical href=https://shop.example/a><meta property=og:image content=/og.png>";
    assert_eq!(records(page), ["/a index", "/og.png resource"]);
    assert_eq!(refusal(format!("{page}<img src='./Post_files/a.png'>")), Problem::SavedWithFiles);
}

#[test]
fn a_page_gives_itself_and_what_it_needs() {
    let expected = [
        "/cart/boots noindex",
        "/site.css?v=1&x=2 resource",
        "/cart/app.js resource",
        "https://cdn.example/a.jpg resource",
        "/media/b.jpg resource",
    ];
    assert_eq!(records(sample("page.html")), expected);
    let curl = "HTTP/1.1 301 Moved\r\nLocation: https://shop.example/new\r\n\r\nHTTP/2 200\r\nx-robots-tag: max-snippet: 5, bingbot: none\r\n";
    assert_eq!(records(curl), ["/new 200 index"]);
    assert_eq!(records(format!("{curl}X-Robots-Tag: googlebot: nofollow, noindex\r\n")), ["/new 200 noindex"]);
    assert_eq!(
        records(
            r#"{ "log": {"entries": [{"request": {"url": "https://shop.example/a.js"}, "response": {"status": 403}}]}}"#
        ),
        ["/a.js 403"]
    );
    assert_eq!(refusal("<script src=app.js></script>"), Problem::NoPageAddress);
}

#[test]
fn input_past_a_limit_or_damaged_is_refused() {
    assert_eq!(refusal(format!("/{}", "a".repeat(2 << 20))), Problem::LineTooLong);
    assert_eq!(refusal(format!("<urlset>{}", "<a>".repeat(100))), Problem::TooDeep);
    assert_eq!(refusal(gzip(&gzip(&gzip(b"/a")))), Problem::TooDeep);
    assert_eq!(refusal(gzip(format!("#{}\n", "a".repeat(1 << 19)).as_bytes()).repeat(200)), Problem::TooLarge);
    assert_eq!(refusal("URL,Title\n/a,\"open\n/b,x\n/c,y\n"), Problem::UnclosedQuote(2));
    assert_eq!(refusal("Keyword,Clicks\nboots,3\n"), Problem::NoUrls);
    for name in ["sitemap.xml", "console.zip", "console.xlsx"] {
        assert_matches!(refusal(&sample(name)[..400]), Problem::Corrupt(_), "{name}");
    }
    assert_matches!(refusal(&gzip(&sample("crawl.csv"))[..100]), Problem::Corrupt(_));
}
