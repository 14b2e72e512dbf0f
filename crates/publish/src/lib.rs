//! The code that serves a robots.txt on platforms that take no file, with the steps to install it.
//!
//! ```
//! use robotsmith_matcher::Document;
//! use robotsmith_publish::{Platform, export};
//!
//! let draft = Document::parse("User-agent: *\nDisallow: /cart/\n");
//! assert!(export(Platform::NextJs, &draft, None).code.unwrap().contains(r#""/cart/""#));
//! ```

mod nextjs;
mod shopify;
mod wordpress;

use robotsmith_matcher::Document;
use robotsmith_messages::t;
use serde::{Deserialize, Serialize};

/// A way to publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Platform {
    PlainFile,
    WordPress,
    NextJs,
    Shopify,
}

impl Platform {
    /// Every way.
    pub const ALL: [Self; 4] = [Self::PlainFile, Self::WordPress, Self::NextJs, Self::Shopify];

    /// Its name in words.
    pub fn title(self) -> &'static str {
        match self {
            Self::PlainFile => t::plain_file(),
            Self::WordPress => "WordPress",
            Self::NextJs => "Next.js",
            Self::Shopify => "Shopify",
        }
    }

    /// What the code's file is called.
    pub fn file_name(self) -> &'static str {
        match self {
            Self::PlainFile => "robots.txt",
            Self::WordPress => "robotsmith-robots.php",
            Self::NextJs => "robots.ts",
            Self::Shopify => "robots.txt.liquid",
        }
    }

    /// What to do with the code.
    pub fn steps(self) -> Vec<&'static str> {
        match self {
            Self::PlainFile => vec![t::plain_step_1(), t::plain_step_2()],
            Self::WordPress => vec![t::wordpress_step_1(), t::wordpress_step_2(), t::wordpress_step_3()],
            Self::NextJs => vec![t::nextjs_step_1(), t::nextjs_step_2()],
            Self::Shopify => vec![t::shopify_step_1(), t::shopify_step_2(), t::shopify_step_3()],
        }
    }
}

/// A draft in a platform's form.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Export {
    /// None if the form cannot give every URL the draft's verdict.
    pub code: Option<String>,
    /// What the user has to know.
    pub notes: Vec<String>,
    /// Whether the plain file would hold something that the code does not.
    pub is_incomplete: bool,
}

/// `live` is what the site serves now, from which Shopify's defaults are known. Cloudflare's block is left out of both.
pub fn export(platform: Platform, draft: &Document, live: Option<&Document>) -> Export {
    let unread_from = draft.first_unread_line();
    let draft = Document::parse(draft.own_bytes());
    let mut export = match platform {
        Platform::PlainFile => Export { code: Some(draft.display()), ..Export::default() },
        Platform::WordPress => wordpress::export(&draft),
        Platform::NextJs => nextjs::export(&draft),
        Platform::Shopify => shopify::export(&draft, live.map(|live| Document::parse(live.own_bytes())).as_ref()),
    };
    if let Some(line) = unread_from {
        export.notes.insert(0, t::unread_from(&line));
    }
    export
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_platform_says_when_the_file_is_too_long() {
        let rules: String = (0..30_000).map(|number| format!("Disallow: /product/{number}/\n")).collect();
        let file = Document::parse(format!("User-agent: *\n{rules}"));
        for platform in Platform::ALL {
            assert!(export(platform, &file, Some(&file)).notes[0].contains("512,000 bytes"), "{platform:?}");
        }
    }
}
