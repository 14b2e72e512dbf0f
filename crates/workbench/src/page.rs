//! The app's pages.

use robotsmith_messages::t;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    Build,
    Bulk,
    Compare,
    Crawlers,
    Sites,
    Guide,
}

impl Page {
    pub const ALL: [Self; 6] = [Self::Build, Self::Bulk, Self::Compare, Self::Crawlers, Self::Sites, Self::Guide];

    /// Its name in a link.
    pub fn name(self) -> &'static str {
        match self {
            Self::Build => "build",
            Self::Bulk => "bulk",
            Self::Compare => "compare",
            Self::Crawlers => "crawlers",
            Self::Sites => "sites",
            Self::Guide => "guide",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|page| page.name() == name)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Build => t::page_build(),
            Self::Bulk => t::page_bulk(),
            Self::Compare => t::page_compare(),
            Self::Crawlers => t::crawlers(),
            Self::Sites => t::sites(),
            Self::Guide => t::page_guide(),
        }
    }

    /// Whether the page shows the draft or what it does. Elsewhere a change to it would go unseen.
    pub fn shows_draft(self) -> bool {
        !matches!(self, Self::Sites | Self::Guide)
    }
}
