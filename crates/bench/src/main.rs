//! `robotsmith-bench FOLDER MAKE_URLS SEED`: times the crates beside their peers, as ratios from one run.

mod peers;
mod scaling;

use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// The best of several runs, in seconds.
fn best_time<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut once = |_| {
        let start = Instant::now();
        std::hint::black_box(work());
        start.elapsed().as_secs_f64()
    };
    (0..runs).map(&mut once).fold(f64::MAX, f64::min)
}

struct File {
    name: String,
    /// Cut where Google stops reading, so that every side gets the same input.
    bytes: Vec<u8>,
}

fn main() {
    let [_, folder, make_urls, seed] =
        std::env::args().collect::<Vec<_>>().try_into().expect("usage: FOLDER MAKE_URLS SEED");
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let path = entry.expect("a readable folder").path();
        let mut bytes = std::fs::read(&path).expect("a readable file");
        bytes.truncate(robotsmith_matcher::READ_LIMIT);
        File { name: path.file_name().unwrap_or_default().to_string_lossy().into(), bytes }
    };
    let mut files: Vec<File> = std::fs::read_dir(&folder).expect("a folder of robots.txt files").map(read).collect();
    files.sort_by(|a, b| a.name.cmp(&b.name));
    let urls_for = |file: &File| {
        let output = Command::new("python3")
            .arg(&make_urls)
            .arg(Path::new(&folder).join(&file.name))
            .args(["5000", &seed])
            .output();
        let urls = String::from_utf8(output.expect("python3").stdout).expect("ASCII URLs");
        assert!(!urls.is_empty(), "{make_urls} printed no URLs");
        urls
    };
    peers::matching(&files, urls_for);
    peers::parsing_and_analysis(&files);
    if std::env::var_os("PEERS_ONLY").is_none() {
        scaling::run();
    }
}
