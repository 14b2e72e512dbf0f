//! Files that are served as robots.txt but are something else. Crawlers read them line by line all the same.

use crate::document::Document;

/// Source code shows within this many lines.
const CODE_LINES: usize = 30;

/// What a file is, when it is not plain text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Disguise {
    Html,
    /// Rich text, as TextEdit and WordPad save it.
    RichText,
    Utf16,
    Binary,
    /// The code that makes a robots.txt on WordPress.
    Php,
    /// The same on Shopify.
    Liquid,
    /// The same on Next.js.
    Script,
}

impl Document {
    /// What the file is instead of a robots.txt, judging by its start.
    pub fn disguise(&self) -> Option<Disguise> {
        let start = &self.bytes()[..self.bytes().len().min(1024)];
        let count = |test: fn(&u8) -> bool| start.iter().filter(|byte| test(byte)).count();
        let (zeros, controls) = (count(|&byte| byte == 0), count(|byte| matches!(byte, 1..=8 | 0x0E..=0x1F)));
        let first_text = self.sparse_lines().map(|line| line.bytes.trim_ascii()).find(|text| !text.is_empty())?;
        let has_code = |starts: &[&str]| {
            self.lines()
                .take(CODE_LINES)
                .any(|line| starts.iter().any(|start| line.bytes.trim_ascii_start().starts_with(start.as_bytes())))
        };
        if start.starts_with(b"\xFF\xFE")
            || start.starts_with(b"\xFE\xFF")
            || (zeros * 3 > start.len() && controls == 0)
        {
            Some(Disguise::Utf16)
        } else if (zeros + controls) * 20 > start.len() {
            Some(Disguise::Binary)
        } else if first_text.starts_with(b"{\\rtf") {
            Some(Disguise::RichText)
        } else if first_text.starts_with(b"<?php") || has_code(&["add_filter"]) {
            Some(Disguise::Php)
        } else if has_code(&["{%"]) {
            Some(Disguise::Liquid)
        } else if !first_text.starts_with(b"<")
            && has_code(&["export default ", "import type ", "import { MetadataRoute", "module.exports"])
        {
            Some(Disguise::Script)
        } else {
            first_text.starts_with(b"<").then_some(Disguise::Html)
        }
    }
}
