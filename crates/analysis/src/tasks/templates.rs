//! Ready-made files. Each source holds the robots.txt, a `---` line, then what it must do and the findings it raises.
//! Each comment is followed by its Turkish, after `#tr`.

use super::policy::{block_all_rule, rules_read};
use super::{Note, Proposal, Task, line_text, rewritten};
use crate::language::Language;
use crate::prover::Prover;
use crate::reader::{Readings, token_of};
use crate::text::Text;
use robotsmith_matcher::edit::{Card, Outline};
use robotsmith_matcher::{Basis, Crawler, Document, Field, Line, Path, Reading};

/// A ready-made robots.txt.
#[derive(Clone, Debug)]
pub struct Template {
    /// Its stable name.
    pub name: &'static str,
    /// Its name in words.
    pub title: Text,
    source: &'static str,
}

/// A verdict that a template promises.
#[derive(Clone, Copy, Debug)]
pub struct Expectation {
    /// Whether the URL must be allowed.
    pub allow: bool,
    /// For which crawler.
    pub agent: &'static str,
    /// The URL's path.
    pub path: &'static str,
}

impl Template {
    /// Every template.
    pub const ALL: [Self; 9] = [
        Self {
            name: "allow-all",
            title: Text::fixed("Allow everything", "Her şeye izin ver"),
            source: include_str!("../../templates/allow-all.txt"),
        },
        Self {
            name: "block-all",
            title: Text::fixed("Block everything", "Her şeyi engelle"),
            source: include_str!("../../templates/block-all.txt"),
        },
        Self {
            name: "staging",
            title: Text::fixed("Staging site, with one open URL", "Tek URL'si açık test sitesi"),
            source: include_str!("../../templates/staging.txt"),
        },
        Self {
            name: "wordpress",
            title: Text::fixed("WordPress", "WordPress"),
            source: include_str!("../../templates/wordpress.txt"),
        },
        Self {
            name: "shop",
            title: Text::fixed("WooCommerce or another shop", "WooCommerce veya başka bir mağaza"),
            source: include_str!("../../templates/shop.txt"),
        },
        Self {
            name: "search-and-facets",
            title: Text::fixed("Site search and facets", "Site içi arama ve filtreler"),
            source: include_str!("../../templates/search-and-facets.txt"),
        },
        Self {
            name: "private-folder",
            title: Text::fixed("Private folder, with one public PDF", "Tek PDF'i açık özel klasör"),
            source: include_str!("../../templates/private-folder.txt"),
        },
        Self {
            name: "image-search",
            title: Text::fixed("Closed folder, with its pictures open", "Resimleri açık kapalı klasör"),
            source: include_str!("../../templates/image-search.txt"),
        },
        Self {
            name: "no-ai-training",
            title: Text::fixed("Block AI training, stay in search", "Yapay zekâ eğitimini engelle, aramada kal"),
            source: include_str!("../../templates/no-ai-training.txt"),
        },
    ];

    fn text(&self) -> &'static str {
        self.source.split_once("---\n").map_or(self.source, |(text, _)| text)
    }

    /// The lines below the text, each as its first word and the rest.
    fn claims(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        self.source[self.text().len()..].lines().filter_map(|line| line.split_once(' '))
    }

    /// The file, with its comments in the current language.
    pub fn document(&self) -> Document {
        let other_language = match Language::current() {
            Language::English => "#tr ",
            Language::Turkish => "# ",
        };
        let lines = self.text().split_inclusive('\n').filter(|line| !line.starts_with(other_language));
        Document::parse(lines.collect::<String>().replace("#tr ", "# "))
    }

    /// The verdicts that it promises.
    pub fn expectations(&self) -> impl Iterator<Item = Expectation> {
        let promises = self.claims().filter(|(word, _)| *word != "finding");
        promises.filter_map(|(word, rest)| {
            rest.split_once(' ').map(|(agent, path)| Expectation { allow: word == "allow", agent, path })
        })
    }

    /// The codes of the findings that it raises.
    pub fn findings(&self) -> impl Iterator<Item = &'static str> {
        self.claims().filter(|(word, _)| *word == "finding").map(|(_, code)| code)
    }
}

impl Expectation {
    /// Whether a file keeps the promise.
    pub fn holds_in(&self, document: &Document) -> bool {
        Reading::new(document, &Crawler::named(self.agent)).judge(&Path::prepare(self.path)).allowed == self.allow
    }
}

fn merge_card(prover: &Prover, document: &Document, template: &Document, card: &Card) -> Document {
    let tokens: Vec<String> = card.agents.iter().map(|&line| token_of(template.line(line).value())).collect();
    let crawler = Crawler::named(&tokens[0]);
    let wanted = Readings::new(template).rules_for(&crawler);
    if tokens[0] != "*" && wanted.rules().len() == 1 && block_all_rule(&wanted).is_some() {
        return Task::Policy { tokens, allow: false }.propose(prover, document).document;
    }
    let readings = Readings::new(document);
    let (selection, current) = (readings.select(&crawler), rules_read(&readings, &crawler));
    let same = |a: &Line, b: &Line| a.field() == b.field() && a.value() == b.value();
    let template_outline = Outline::of(template);
    let new_lines = |existing: &[Vec<u8>]| -> Vec<Vec<u8>> {
        let rules = template.lines_in(card.body()).filter(|line| line.field().is_rule());
        let lacking = rules.filter(|rule| !existing.iter().any(|text| same(&Line::read(0, text), rule)));
        lacking
            .flat_map(|rule| template.lines_in(template_outline.with_comment(template, rule.number)))
            .map(|line| line.bytes.to_vec())
            .collect()
    };
    let is_own = selection.basis == Basis::Own || (tokens[0] == "*" && selection.basis == Basis::Star);
    rewritten(document, |rewrite, outline| {
        let own_card = selection
            .agent_lines
            .iter()
            .rev()
            .filter(|&&line| is_own && outline.is_editable(line))
            .find_map(|&line| outline.card_of(line));
        let added = new_lines(&current);
        match own_card {
            Some(own) => {
                for text in added {
                    rewrite.insert(own.lines.end, text);
                }
            }
            None if added.is_empty() => {}
            // A new named group stops inheriting, so it takes along what its crawler obeyed so far.
            None => rewrite.insert_group(
                None,
                [
                    vec![line_text(Field::UserAgent, &tokens[0])],
                    added,
                    if is_own { Vec::new() } else { current.clone() },
                ]
                .concat(),
            ),
        }
    })
}

pub(super) fn propose(prover: &Prover, document: &Document, name: &str, merge: bool) -> Proposal {
    let Some(template) = Template::ALL.into_iter().find(|template| template.name == name) else {
        return Proposal::new(document.clone(), Vec::new());
    };
    let source = template.document();
    let result = if merge {
        Outline::of(&source).cards.iter().fold(document.clone(), |document, card| {
            let says_open = source
                .lines_in(card.body())
                .filter(|line| line.field().is_rule())
                .all(|line| line.field() == Field::Allow && line.value() == b"/");
            if says_open { document } else { merge_card(prover, &document, &source, card) }
        })
    } else {
        let managed = document.lines_in(document.managed_lines()).flat_map(|line| [line.bytes, b"\n"]);
        Document::parse(managed.chain([source.bytes()]).collect::<Vec<_>>().concat())
    };
    let broken = template.expectations().filter(|expectation| !expectation.holds_in(&result)).map(|expectation| {
        let (url, crawler) = (expectation.path.into(), expectation.agent.into());
        if expectation.allow {
            Note::TemplateStillBlocked { url, crawler }
        } else {
            Note::TemplateStillAllowed { url, crawler }
        }
    });
    let notes = broken.collect();
    Proposal::new(result, notes)
}
