//! A textarea has no carriage returns and no invalid bytes, so its text is never stored: only what changed in it is.

use super::history::shared_ends;
use crate::document::Document;

impl Document {
    /// The text that a textarea shows for this file.
    pub fn display(&self) -> String {
        let text = &self.bytes()[self.offset(1)..];
        let text = str::from_utf8(text).map_or_else(|_| String::from_utf8_lossy(text), Into::into);
        if memchr::memchr(b'\r', text.as_bytes()).is_some() {
            text.replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into_owned()
        }
    }

    /// The file after its [display](Self::display) was edited to `typed`. Lines that were not edited keep their bytes.
    ///
    /// Gives nothing for an edit inside Cloudflare's block.
    pub fn with_display(&self, typed: &str) -> Option<Self> {
        let shown = self.display();
        let (old, new) = (shown.as_bytes(), typed.as_bytes());
        let (same_start, same_end) = shared_ends(old, new);
        let start = memchr::memrchr(b'\n', &old[..same_start]).map_or(0, |at| at + 1);
        let kept_end = memchr::memchr(b'\n', &old[old.len() - same_end..]).map_or(0, |at| same_end - at);
        let first = 1 + memchr::memchr_iter(b'\n', &old[..start]).count();
        let last = first + memchr::memchr_iter(b'\n', &old[start..old.len() - kept_end]).count();
        let managed = self.managed_lines();
        if old != new && managed.contains(&first) && managed.contains(&last) && kept_end > 0 {
            return None;
        }

        let ending = Some(self.ending(first)).filter(|ending| !ending.is_empty()).unwrap_or(self.usual_ending());
        // Adding a line beside one with invalid bytes must not rewrite that one.
        let original = |text| {
            [first, last].map(|number| self.line(number)).into_iter().find(|line| line.text().as_bytes() == text)
        };
        let lines = new[start..new.len() - kept_end].split(|&byte| byte == b'\n');
        let lines: Vec<&[u8]> = lines.map(|text| original(text).map_or(text, |line| line.bytes)).collect();
        let end = self.offset(last) + self.line(last).bytes.len();
        Some(Self::parse([&self.bytes()[..self.offset(first)], &lines.join(ending), &self.bytes()[end..]].concat()))
    }
}
