//! Verdicts against the vectors and real files in the folder that `ROBOTSMITH_SHARED` names. `.ci/run` runs these.

use base64::Engine;
use robotsmith_matcher::{Crawler, Dialect, Document, Reading, Url};
use serde_json::Value;
use std::{fs, path::PathBuf};

fn shared(part: &str) -> PathBuf {
    PathBuf::from(std::env::var("ROBOTSMITH_SHARED").expect("ROBOTSMITH_SHARED")).join(part)
}

fn cases(path: PathBuf) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs the shared folder"]
fn every_vector() {
    let all = fs::read_dir(shared("vectors")).unwrap().flat_map(|file| cases(file.unwrap().path()));
    let all: Vec<Value> = all.filter(|case| case["raw"] != true).collect();
    assert!(all.len() > 600);
    let fails = |case: &&Value| {
        let text = |key: &str| case[key].as_str().unwrap();
        let bytes = case["robots"]
            .as_str()
            .map_or_else(|| base64::prelude::BASE64_STANDARD.decode(text("robots_base64")).unwrap(), Vec::from);
        let crawler = Crawler::named(text("agent")).in_dialect(Dialect::named(text("dialect")).unwrap());
        Reading::new(&Document::parse(bytes), &crawler).judge(&Url::prepare(text("url")).path).allowed
            != (text("verdict") == "allow")
    };
    assert_eq!(all.iter().filter(fails).collect::<Vec<_>>(), Vec::<&Value>::new());
}

#[test]
#[ignore = "needs the shared folder"]
fn every_verdict_on_the_real_files() {
    let all = cases(shared("real/expected.jsonl"));
    assert!(all.len() > 500);
    for case in all {
        let document = Document::parse(fs::read(shared("real/files").join(case["file"].as_str().unwrap())).unwrap());
        let reading = Reading::new(&document, &Crawler::named(case["agent"].as_str().unwrap()));
        for verdict in ["allow", "disallow"] {
            for path in case[verdict].as_array().unwrap() {
                let url = format!("https://example.com{}", path.as_str().unwrap());
                assert_eq!(
                    reading.judge(&Url::prepare(&url).path).allowed,
                    verdict == "allow",
                    "{} {url}",
                    case["file"]
                );
            }
        }
    }
}
