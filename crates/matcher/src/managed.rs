//! The block that Cloudflare puts in front of a site's own file. Crawlers obey it, but its owner cannot edit it.

use crate::document::Document;
use crate::line::{Field, Line};
use std::ops::Range;

const POLICY_OPENING: &str = "# As a condition of accessing this website";

fn starts_with(line: &Line, marker: &str) -> bool {
    line.bytes.get(..marker.len()).is_some_and(|start| start.eq_ignore_ascii_case(marker.as_bytes()))
}

impl Document {
    /// The lines of Cloudflare's managed block, with the policy text above it; empty if there is none.
    ///
    /// Cloudflare only ever puts it first, so a block below the owner's lines is the owner's own copy.
    pub fn managed_lines(&self) -> Range<usize> {
        let preamble = || self.sparse_lines().take_while(|line| matches!(line.field(), Field::Comment | Field::Blank));
        let find = || {
            let begin = preamble().find(|line| starts_with(line, "# BEGIN Cloudflare Managed content"))?.number;
            let mut rest = self.lines_in(begin..self.line_count() + 1);
            let end = rest.find(|line| starts_with(line, "# END Cloudflare Managed content"))?.number;
            let policy = self.lines_in(1..begin).find(|line| starts_with(line, POLICY_OPENING));
            Some(policy.map_or(begin, |line| line.number)..end + 1)
        };
        find().unwrap_or(1..1)
    }

    /// The file to put on the server: all but the managed block, which Cloudflare adds again.
    pub fn own_bytes(&self) -> Vec<u8> {
        self.with_managed_as(b"")
    }

    /// The managed block as text; empty if there is none.
    pub fn managed_bytes(&self) -> &[u8] {
        let lines = self.managed_lines();
        &self.bytes()[self.offset(lines.start)..self.offset(lines.end)]
    }

    /// The file as it will be served below this block, unless the block is empty or the file has its own.
    pub fn served_below(&self, block: &[u8]) -> Option<Self> {
        let line_end: &[u8] = if block.ends_with(b"\n") { b"" } else { b"\n" };
        let own = &self.bytes()[self.offset(1)..];
        (!block.is_empty() && self.managed_lines().is_empty()).then(|| Self::parse([block, line_end, own].concat()))
    }

    /// The file as crawlers would get it with Cloudflare's block switched off. Lines keep their numbers.
    pub fn without_managed(&self) -> Option<Self> {
        let lines = self.managed_lines().len();
        (lines > 0).then(|| Self::parse(self.with_managed_as(&b"\r\n".repeat(lines))))
    }

    fn with_managed_as(&self, replacement: &[u8]) -> Vec<u8> {
        let lines = self.managed_lines();
        [&self.bytes()[..self.offset(lines.start)], replacement, &self.bytes()[self.offset(lines.end)..]].concat()
    }
}
