//! Matching, parsing and analysis beside `texting_robots` and `robotxt`. Each side prepares its own URLs.

use crate::{File, best_time};
use robotsmith_analysis::{Prover, findings, marks};
use robotsmith_matcher::{Crawler, Document, Reading, Url};

const NAMED: [&str; 7] = [
    "www.realmadrid.com",
    "www.edx.org",
    "www.etsy.com",
    "www.aeroflot.ru",
    "www.uab.edu",
    "github.com",
    "docs.oracle.com",
];

/// So many more files, spread over the folder, check the named ones against files that nobody tuned for.
const OTHERS: usize = 8;

type Analysis<'a> = &'a dyn Fn(&Document) -> usize;

pub fn matching(files: &[File], urls_for: impl Fn(&File) -> String) {
    println!(
        "{:28}{:>7}{:>9}{:>12}{:>10}{:>8}  verdicts that differ",
        "ns a URL", "rules", "ours", "texting", "robotxt", "ratio"
    );
    let named = NAMED.iter().filter_map(|name| files.iter().find(|file| file.name == *name));
    let googlebot = Crawler::named("Googlebot");
    let read = |file: &File| Reading::new(&Document::parse(&file.bytes[..]), &googlebot);
    let others: Vec<&File> =
        files.iter().filter(|file| !NAMED.contains(&&*file.name) && read(file).rules.rules().len() >= 10).collect();
    for file in named.chain(others.iter().copied().step_by(others.len() / OTHERS + 1)) {
        let text = urls_for(file);
        let urls: Vec<&str> = text.lines().collect();
        let (ours, robotxt) = (read(file), robotxt::Robots::parse(&file.bytes, "Googlebot"));
        let Ok(texting) = texting_robots::Robot::new("Googlebot", &file.bytes) else { continue };
        let sides: [&dyn Fn(&str) -> bool; 3] =
            [&|url| ours.judge(&Url::prepare(url).path).allowed, &|url| texting.allowed(url), &|url| {
                url::Url::parse(url).is_ok_and(|url| robotxt.is_url_allowed(&url))
            }];
        let mut times = [f64::MAX; 3];
        for _ in 0..if ours.rules.rules().len() > 5_000 { 2 } else { 9 } {
            for (time, side) in times.iter_mut().zip(sides) {
                *time =
                    time.min(best_time(2, || urls.iter().filter(|url| side(url)).count()) * 1e9 / urls.len() as f64);
            }
        }
        let differ = [1, 2].map(|peer| urls.iter().filter(|url| sides[peer](url) != sides[0](url)).collect::<Vec<_>>());
        let first = differ.iter().flatten().next().map_or_default(|url| format!(", such as {url}"));
        let [own, texting, robotxt] = times;
        print!(
            "{:28}{:7}{own:9.0}{texting:12.0}{robotxt:10.0}{:7.1}x",
            file.name,
            ours.rules.rules().len(),
            texting.min(robotxt) / own
        );
        println!("  {} and {}{first}", differ[0].len(), differ[1].len());
    }
}

pub fn parsing_and_analysis(files: &[File]) {
    const URL: &str = "https://example.com/products/boots?page=2";
    let googlebot = Crawler::named("Googlebot");
    let megabytes = files.iter().map(|file| file.bytes.len()).sum::<usize>() as f64 / 1e6;
    let over_all = |work: &dyn Fn(&File) -> bool| best_time(5, || files.iter().filter(|file| work(file)).count());
    let (mut ours, mut peer) = (f64::MAX, f64::MAX);
    // In turns, so that a slow moment on the machine falls on both sides.
    for _ in 0..10 {
        ours = ours.min(over_all(&|file| {
            Reading::new(&Document::parse(&file.bytes[..]), &googlebot).judge(&Url::prepare(URL).path).allowed
        }));
        peer = peer.min(over_all(&|file| {
            url::Url::parse(URL).is_ok_and(|url| robotxt::Robots::parse(&file.bytes, "Googlebot").is_url_allowed(&url))
        }));
    }
    println!(
        "\nParse and one URL, {} files: ours {:.0} MB/s, robotxt {:.0} MB/s, {:.1}x",
        files.len(),
        megabytes / ours,
        megabytes / peer,
        peer / ours
    );

    let lint = |document: &Document, crawler| {
        findings::lint(&Prover::new(), document, &findings::Scope { crawler, site: None }).len()
    };
    let analyses: [(&str, Analysis); 3] = [
        ("Conflicts and idle rules in every group", &|document| marks(&Prover::new(), document, &googlebot).len()),
        ("All findings for Googlebot", &|document| lint(document, Some(googlebot.clone()))),
        ("All findings for every crawler", &|document| lint(document, None)),
    ];
    for (what, analyse) in analyses {
        let time = |file: &File| best_time(3, || analyse(&Document::parse(&file.bytes[..])));
        let times: Vec<(f64, &str)> = files.iter().map(|file| (time(file), &*file.name)).collect();
        let (total, (worst, name)) = (
            times.iter().map(|(time, _)| time).sum::<f64>(),
            times.iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or(&(0.0, "")),
        );
        println!(
            "{what}: {:.0} ms, {:.1}x robotxt's time to parse; slowest {name}, {:.0} ms",
            total * 1e3,
            total / peer,
            worst * 1e3
        );
    }
}
