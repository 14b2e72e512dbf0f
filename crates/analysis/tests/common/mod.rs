use robotsmith_matcher::{Crawler, Document, Path, Reading};

/// `;` stands for a line break.
pub fn file(short: &str) -> Document {
    Document::parse(
        short
            .replace(';', "\n")
            .replace("UA:", "User-agent: ")
            .replace("D:", "Disallow: ")
            .replace("A:", "Allow: ")
            .replace(" \n", "\n")
            + "\n",
    )
}

pub fn allowed(document: &Document, crawler: &Crawler, path: &str) -> bool {
    Reading::new(document, crawler).judge(&Path::prepare(path)).allowed
}
