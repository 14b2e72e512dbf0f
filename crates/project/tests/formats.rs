//! Frozen samples of each released format, and what happens to damaged or newer ones.

use robotsmith_matcher::Document;
use robotsmith_project::{
    BackedUpSite, Backup, Draft, Embed, FormatError, KeptFile, LeftOut, Link, LiveFile, Pin, PinError, Project,
    Sighting, Version, Watch, read_pins, write_pins,
};

fn pins() -> Vec<Pin> {
    vec![Pin { allow: false, path: "/a".into(), agent: "Sogou web spider".into() }]
}

fn project() -> Project {
    let (robots, baseline) = (b"User-agent: *\r\nDisallow: /a # \xE9\r\n".to_vec(), Some(b"old".to_vec()));
    Project {
        robots,
        baseline,
        urls: "/ü\n".into(),
        agent: "bingbot".into(),
        site: "e.example".into(),
        any_site: true,
        pins: pins(),
        ..Project::default()
    }
}

const FIELDS_1: &[u8] = b"\x21User-agent: *\r\nDisallow: /a # \xE9\r\n\x01\x03old\x04/\xC3\xBC\n\x07bingbot\x09e.example\x01\x01\x00\x02/a\x10Sogou web spider";
const LINK_1: &str = "#p=UlNQAXjaUwwtTi3STUxPzSuxUtDi5XLJLE7Myckvt1LQT1RQVnjJy8XInJ-TwqJ_eA8Xe1JmXnpSfglnql5qRWJuQU4qIyMDk36iQHB-en6pQnlqkkJxQWZKahEAVFYaTQ";

#[test]
fn version_1_still_opens() {
    let draft = Draft { name: "shop".into(), saved_at: 300, project: project(), ..Draft::default() };
    assert_eq!(Draft::from_bytes(&[b"RSD\x01\x04shop\xAC\x02", FIELDS_1].concat()), Ok(draft));
    assert_eq!(
        Version::from_bytes(b"RSV\x01\x07\x01x"),
        Ok(Version { saved_at: 7, robots: b"x".to_vec(), name: String::new() })
    );
    assert_eq!(Link::unpack(&Link::parse(LINK_1).packed.unwrap()), Ok(project()));
    assert_eq!(Project::from_file(include_bytes!("version-1.robotsmith")), Ok(project()));
    assert_eq!(read_pins("robotsmith-pins 1\n# verdict, URL, crawler\ndisallow /a Sogou web spider\n"), Ok(pins()));
}

#[test]
fn versions_2_and_3_still_open() {
    let file = KeptFile { name: "f".into(), must_stay_open: true, columns: vec![("url".into(), 2)], bytes: vec![9] };
    let project = Project { name: "n".into(), url_files: vec![file], left_out: vec![LeftOut::Watch], ..project() };
    let seen = Sighting { at: 5, status: Some(200), was_redirected: true, file: Ok(LiveFile::Text(b"x".to_vec())) };
    let watch = Watch { client: "c".into(), is_staging: true, approved: Some(LiveFile::Missing), seen: Some(seen) };
    let draft = Draft { name: "shop".into(), saved_at: 300, project, watch, note: String::new() };
    let added =
        b"\x01n\x01\x01f\x01\x01\x03url\x02\x01\x09\x01\x02\x01c\x01\x01\x01\x01\x05\x01\xC8\x01\x01\x00\x00\x01x";
    assert_eq!(Draft::from_bytes(&[b"RSD\x02\x04shop\xAC\x02", FIELDS_1, added].concat()).as_ref(), Ok(&draft));
    let version = Version { saved_at: 7, robots: b"x".to_vec(), name: "v".into() };
    assert_eq!(Version::from_bytes(b"RSV\x02\x07\x01x\x01v").as_ref(), Ok(&version));
    assert_eq!(Project::from_file(&draft.project.to_file()).as_ref(), Ok(&draft.project));
    let backup =
        |draft| Backup { sites: vec![BackedUpSite { key: "k".into(), draft, versions: vec![version.clone()] }] };
    let backup_file = |start: &[u8], note: &[u8]| {
        let fields = [b"\x01\x01k\x04shop\xAC\x02", FIELDS_1, added, note, b"\x01\x07\x01x\x01v"].concat();
        [start, &miniz_oxide::deflate::compress_to_vec_zlib(&fields, 1)].concat()
    };
    assert_eq!(Backup::from_file(&backup_file(b"RSB\x02", b"")), Ok(backup(draft.clone())));

    let noted = Draft { note: "hi".into(), ..draft };
    assert_eq!(noted.to_bytes(), [b"RSD\x03\x04shop\xAC\x02", FIELDS_1, added, b"\x02hi"].concat());
    assert_eq!(Backup::from_file(&backup_file(b"RSB\x03", b"\x02hi")), Ok(backup(noted.clone())));
    assert_eq!(Backup::from_file(&backup(noted.clone()).to_file()), Ok(backup(noted)));
}

#[test]
fn what_is_written_is_read() {
    let draft = Draft { name: "x".into(), saved_at: u64::MAX, project: project(), ..Draft::default() };
    assert_eq!(Draft::from_bytes(&draft.to_bytes()), Ok(draft));
    assert_eq!(Link::unpack(&Link::parse(&Link::pack(&project())).packed.unwrap()), Ok(project()));
    assert_eq!(read_pins(&write_pins(&pins())), Ok(pins()));
}

#[test]
fn damaged_newer_and_huge_ones_are_told_apart() {
    let file = project().to_file();
    assert!((0..file.len()).all(|length| Project::from_file(&file[..length]) == Err(FormatError::Damaged)));
    assert_eq!(Project::from_file(b"RSP\x03anything"), Err(FormatError::Newer));
    assert_eq!(
        Project::from_file(&Project { robots: vec![b'#'; 11 << 20], ..project() }.to_file()),
        Err(FormatError::TooLarge)
    );
    assert_eq!(read_pins("robotsmith-pins 2"), Err(PinError::Newer));
    assert_eq!(read_pins("allow /a Googlebot"), Err(PinError::NotPins));
    assert_eq!(read_pins("robotsmith-pins 1\r\n\r\nallow /my file Googlebot"), Err(PinError::BadLine(3)));
}

#[test]
fn any_crawler_that_can_be_pinned_can_be_read_back() {
    let pins =
        ["My own bot", "a#\"b", "a\u{FEFF}"].map(|agent| Pin { allow: true, path: "/".into(), agent: agent.into() });
    assert_eq!(read_pins(&write_pins(&pins)), Ok(pins.into()));
    assert_eq!(read_pins("robotsmith-pins 1\nallow / \0\x04"), Err(PinError::BadLine(2)));
}

#[test]
fn a_pinned_path_that_looks_like_a_host_stays_a_path() {
    let pins = [Pin { allow: false, path: "//a.b/c".into(), agent: "Googlebot".into() }];
    assert_eq!(read_pins(&write_pins(&pins)), Ok(pins.into()));
}

fn embed<'a>(robots: &'a Document, urls: &'a str) -> Embed<'a> {
    Embed {
        base: "https://e.example/",
        robots,
        urls,
        agent: "bingbot",
        site: "e.example",
        is_staging: true,
        language: "tr",
    }
}

#[test]
fn a_snippet_holds_no_markup_and_no_blank_line() {
    let element = embed(&Document::parse("a # </pre><b>\n\n\u{A0}\nc"), "/\"x y").element();
    assert!(element.contains(r#"agent="bingbot" site="e.example" staging="" lang="tr" urls="/&#34;x%20y">"#));
    assert!(element.contains("<pre>\na # &#60;/pre&#62;&#60;b&#62;&#10;\n&#160;\nc\n</pre>"));
}

#[test]
fn an_embedded_link_carries_all_that_verdicts_depend_on() {
    let text = "\u{FEFF}\na: *\n# b&c";
    let link = Link::parse(&embed(&Document::parse(text), "/x?y=1&z\n\n/ü").fragment());
    let expected = Link {
        robots: Some(text.into()),
        urls: vec!["/x?y=1&z".into(), "/ü".into()],
        agent: Some("bingbot".into()),
        site: Some("e.example".into()),
        is_staging: true,
        lang: Some("tr".into()),
        ..Link::default()
    };
    assert_eq!(link, expected);
}

#[test]
fn a_rule_that_html_cannot_carry_is_noticed() {
    assert!(embed(&Document::parse(b"Disallow: /a # caf\xE9"), "").is_faithful());
    assert!(!embed(&Document::parse(b"Disallow: /caf\xE9"), "").is_faithful());
}
