//! Files that are served as robots.txt but are something else. Crawlers read them line by line all the same.

use crate::document::Document;

/// What a file is, when it is not plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disguise {
    Html,
    /// Rich text, as TextEdit and WordPad save it.
    RichText,
    Utf16,
    Binary,
}

impl Document {
    /// What the file is instead of a robots.txt, judging by its start.
    pub fn disguise(&self) -> Option<Disguise> {
        let start = &self.bytes()[..self.bytes().len().min(1024)];
        let count = |test: fn(&u8) -> bool| start.iter().filter(|byte| test(byte)).count();
        let (zeros, controls) = (count(|&byte| byte == 0), count(|byte| matches!(byte, 1..=8 | 0x0E..=0x1F)));
        let first_text = self.lines().map(|line| line.bytes.trim_ascii()).find(|text| !text.is_empty())?;
        if start.starts_with(b"\xFF\xFE")
            || start.starts_with(b"\xFE\xFF")
            || (zeros * 3 > start.len() && controls == 0)
        {
            Some(Disguise::Utf16)
        } else if (zeros + controls) * 20 > start.len() {
            Some(Disguise::Binary)
        } else if first_text.starts_with(b"{\\rtf") {
            Some(Disguise::RichText)
        } else {
            first_text.starts_with(b"<").then_some(Disguise::Html)
        }
    }
}
