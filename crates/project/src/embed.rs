//! The markup that puts a file in someone's docs page.

use crate::link::Link;
use std::fmt::Write;

/// What a snippet shows.
#[derive(Clone, Copy, Debug)]
pub struct Embed<'a> {
    /// The address of the site's folder, ending in `/`.
    pub base: &'a str,
    /// The file.
    pub robots: &'a str,
    /// URLs to test, one a line.
    pub urls: &'a str,
    /// The crawler.
    pub agent: &'a str,
}

/// Character references for all that HTML, Markdown or a template engine would act on.
fn escaped(text: &str) -> String {
    text.chars().fold(String::new(), |mut out, c| {
        let _ = if "&<>\"'{}`\\".contains(c) { write!(out, "&#{};", u32::from(c)) } else { out.write_char(c) };
        out
    })
}

impl Embed<'_> {
    /// The script tag and the element. Markdown ends an HTML block at a blank line, so the text holds none.
    pub fn element(&self) -> String {
        let urls: Vec<String> =
            self.urls.lines().map(str::trim).filter(|url| !url.is_empty()).map(|url| url.replace(' ', "%20")).collect();
        let text =
            escaped(self.robots.trim_end()).lines().fold(String::new(), |text, line| match line.trim().is_empty() {
                true => text + "&#10;",
                false => text + "\n" + line,
            });
        format!(
            "<script type=\"module\" src=\"{}embed.js\"></script>\n<div>\n<robots-tester agent=\"{}\" urls=\"{}\"><pre>{text}\n</pre></robots-tester>\n</div>",
            escaped(self.base),
            escaped(self.agent),
            escaped(&urls.join(" ")),
        )
    }

    /// The address of the page that shows just the widget.
    pub fn frame_url(&self) -> String {
        format!("{}embed.html#{}", self.base, Link::plain(self.robots, self.urls, self.agent))
    }

    /// An iframe, for a host that allows no scripts.
    pub fn frame(&self) -> String {
        format!(
            "<iframe title=\"robots.txt\" width=\"100%\" height=\"520\" loading=\"lazy\" src=\"{}\"></iframe>",
            escaped(&self.frame_url())
        )
    }
}

/// An element's inline text without the page's indentation, or blank lines around it.
pub fn dedent(text: &str) -> String {
    let mut lines = text.trim().lines();
    let first = lines.next().map(|line| format!("{line}\n")).unwrap_or_default();
    lines.fold(first, |text, line| text + line.trim_start() + "\n")
}
