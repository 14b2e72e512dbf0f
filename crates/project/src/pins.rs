//! Verdicts that must hold, and the text file that carries them into a site's CI.

use robotsmith_matcher::edit::input::one_line;
use robotsmith_matcher::{Path, Url};
use serde::{Deserialize, Serialize};

const HEADER: &str = "robotsmith-pins";
const VERSION: u32 = 1;

/// A URL that must stay allowed, or blocked, for a crawler.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pin {
    /// Whether it must be allowed.
    pub allow: bool,
    /// Its prepared path, so that the pin holds for a staging copy too.
    pub path: String,
    /// The crawler's token.
    pub agent: String,
}

/// Why a pin file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PinError {
    /// It does not start with `robotsmith-pins` and a version.
    NotPins,
    /// A later release wrote it.
    Newer,
    /// This line is not a verdict, a URL and a crawler.
    BadLine(usize),
}

/// The text of a pin file.
pub fn write_pins(pins: &[Pin]) -> String {
    let line = |pin: &Pin| {
        format!(
            "{:8} {} {}\n",
            if pin.allow { "allow" } else { "disallow" },
            Path::prepare(&pin.path).as_str(),
            one_line(&pin.agent)
        )
    };
    format!("{HEADER} {VERSION}\n# verdict, URL, crawler\n{}", pins.iter().map(line).collect::<String>())
}

fn read_pin(line: &str) -> Option<Pin> {
    let mut words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
    let allow = match words.next()?.to_ascii_lowercase().as_str() {
        "allow" => true,
        "disallow" => false,
        _ => return None,
    };
    let url = Url::prepare(words.next()?);
    let agent = words.collect::<Vec<_>>().join(" ");
    // A space in the URL would turn its end into an unknown crawler, and the pin would test the wrong thing.
    let is_one_name = !agent.contains(['/', ' ', ',']) || robotsmith_matcher::Crawler::known(&agent).is_some();
    let is_url = !url.authority.is_empty() || url.typed_path.starts_with('/');
    (!agent.is_empty() && is_one_name && is_url).then(|| Pin { allow, path: url.path.as_str().to_owned(), agent })
}

/// Reads a pin file.
pub fn read_pins(text: &str) -> Result<Vec<Pin>, PinError> {
    let lines = text.split_inclusive(['\n']).flat_map(|line| line.trim_end_matches(['\r', '\n']).split('\r'));
    let mut lines = lines
        .map(|line| line.trim_matches(|c: char| c.is_whitespace() || c == '\u{FEFF}'))
        .zip(1..)
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
    match lines.next().and_then(|(line, _)| line.strip_prefix(HEADER)?.trim().parse::<u32>().ok()) {
        Some(VERSION) => lines.map(|(line, number)| read_pin(line).ok_or(PinError::BadLine(number))).collect(),
        Some(version) if version > VERSION => Err(PinError::Newer),
        _ => Err(PinError::NotPins),
    }
}
