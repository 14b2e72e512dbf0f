//! The list of hosts, and the names of their approved files.

use robotsmith_matcher::Origin;

/// The ending of the file that approves having no robots.txt. Any other approved file ends in `txt`.
pub const NO_FILE_ENDING: &str = "none";
/// What that file says, for whoever reads the folder.
pub const NO_FILE_TEXT: &str = "This host is approved as having no robots.txt.\n";

/// One line of the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The host.
    pub host: Origin,
    /// Whether `staging` follows it.
    pub is_staging: bool,
    /// The path of its pin file.
    pub pins: Option<String>,
}

/// A line that is not a host, then perhaps `staging` and a pin file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListError {
    /// Its number.
    pub line: usize,
}

impl Entry {
    /// The line that reads back as this entry.
    pub fn line(&self) -> String {
        let words = [Some(self.host.as_str()), self.is_staging.then_some("staging"), self.pins.as_deref()];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

fn entry(line: &str) -> Option<Entry> {
    let words =
        line.split([' ', '\t', ',', ';']).map(|word| word.trim().trim_matches('"')).filter(|word| !word.is_empty());
    let mut words = words.take_while(|word| !word.starts_with('#'));
    // A lone word, such as the header of a spreadsheet's column, would pass for a host's name.
    let host = words.next().filter(|word| word.contains(['.', ':']) || *word == "localhost").and_then(Origin::parse)?;
    let (marks, paths): (Vec<&str>, Vec<&str>) = words.partition(|word| word.eq_ignore_ascii_case("staging"));
    let pins = Some(paths.join(" ")).filter(|path| !path.is_empty());
    Some(Entry { host, is_staging: !marks.is_empty(), pins })
}

/// Reads one host a line. Blank lines and comments after `#` are skipped.
pub fn read_list(text: &str) -> Result<Vec<Entry>, ListError> {
    let text = text.replace("\r\n", "\n");
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches('\u{FEFF}').trim()).zip(1..);
    lines
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .map(|(text, line)| entry(text).ok_or(ListError { line }))
        .collect()
}

/// The name of a host's files, without an ending: `example.com`, or `http+example.com+8080`.
pub fn file_stem(host: &Origin) -> String {
    host.as_str().trim_start_matches("https://").replace("://", "+").replace(':', "+")
}
