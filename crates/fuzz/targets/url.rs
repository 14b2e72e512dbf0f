//! Preparing a URL twice changes nothing more, and gives printable ASCII.
#![no_main]

use robotsmith_matcher::{Crawler, Origin, Path, Url, edit::input};

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let path = Url::prepare(typed).path;
    assert!(path.as_str().starts_with('/') && path.as_str().bytes().all(|byte| byte.is_ascii_graphic()));
    assert_eq!(Path::prepare(path.as_str()).as_str(), path.as_str());
    assert!(input::pattern(typed).bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#'));
    Origin::parse(typed);
    Crawler::from_input(typed);
    robotsmith_analysis::helper::read_back(typed.as_bytes());
});
