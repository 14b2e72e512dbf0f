//! A new file from a few choices.

use robotsmith_analysis::other_lines::is_valid;
use robotsmith_analysis::tasks::Template;
use robotsmith_matcher::edit::{Outline, input};
use robotsmith_matcher::{Document, Field};

/// The platforms on offer, as the names of their templates. The first stands for any other.
pub const PLATFORMS: [&[&str]; 3] = [&["allow-all"], &["wordpress"], &["wordpress", "shop"]];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Starter {
    /// A position in [`PLATFORMS`].
    pub platform: usize,
    pub blocks_ai_training: bool,
    pub sitemap: String,
}

/// The lines of one of a template's groups; with `whole` also its User-agent lines.
fn group_of(name: &str, position: usize, whole: bool) -> String {
    let file = Template::ALL.iter().find(|template| template.name == name).map_or_default(Template::document);
    let lines = Outline::of(&file).cards.get(position).map(|card| if whole { card.lines.clone() } else { card.body() });
    file.lines_in(lines.unwrap_or(1..1)).map(|line| format!("{}\n", line.text())).collect()
}

impl Starter {
    /// The file; nothing while the sitemap's address is not a full URL.
    pub fn document(&self) -> Option<Document> {
        let mut text = Field::UserAgent.line("*") + "\n";
        text.extend(PLATFORMS[self.platform].iter().map(|name| group_of(name, 0, false)));
        if self.blocks_ai_training {
            text.extend(["\n".into(), group_of("no-ai-training", 1, true)]);
        }
        let sitemap = input::value(&self.sitemap);
        if !sitemap.is_empty() {
            text += &format!("\n{}\n", Field::Sitemap.line(&sitemap));
        }
        (sitemap.is_empty() || is_valid(Field::Sitemap, &sitemap)).then(|| Document::parse(text))
    }
}
