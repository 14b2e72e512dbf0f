//! One URL before Google, Bing, Yandex and a first-match parser, and why they differ.

use robotsmith_matcher::{
    Basis, Crawler, Dialect, Document, Flaw, Path, Reading, Rule, RuleSet, Selection, Spelling, Verdict,
};
use std::sync::OnceLock;

/// Why one engine's verdict is not another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The file addresses them with different groups.
    OwnGroup,
    /// They end a stack of User-agent lines in different places, or read one differently.
    Grouping,
    /// One drops the file, or its end, for its size.
    Size,
    /// Only one understands this line's key.
    Key(usize),
    /// They spell this line's pattern differently.
    Encoding(usize),
    /// For Yandex this empty Disallow allows all.
    EmptyDisallow(usize),
    /// For Google this Allow of an index page allows its folder.
    IndexPage(usize),
    /// One takes the first matching line.
    Order,
    /// They count length differently.
    Length,
}

/// Why two readings of a document differ at a path.
pub(crate) fn cause(document: &Document, sides: [(&Selection, &RuleSet); 2], path: &Path) -> Cause {
    if sides.iter().any(|(selection, _)| selection.basis == Basis::Oversize) {
        return Cause::Size;
    }
    let name = |selection: &Selection| {
        selection.agent_lines.first().map(|&line| document.line(line).value().to_ascii_lowercase())
    };
    let matching = sides.map(|(_, rules)| rules.matching(&rules.spell(path)));
    for (side, other) in [(0, 1), (1, 0)] {
        let is_shared = |winner: &&Rule| matching[other].iter().any(|rule| rule.line() == winner.line());
        let Some(winner) = matching[side].first().filter(|winner| !is_shared(winner)) else { continue };
        let line = document.line(winner.line());
        return if !sides[other].0.contains(line.number) {
            if name(sides[0].0) == name(sides[1].0) { Cause::Grouping } else { Cause::OwnGroup }
        } else if line.spelling() != Spelling::Exact || !line.has_colon() {
            Cause::Key(line.number)
        } else if winner.implied && line.value().is_empty() {
            Cause::EmptyDisallow(line.number)
        } else if winner.implied && Flaw::of(line.value(), Dialect::Google).is_none() {
            Cause::IndexPage(line.number)
        } else {
            Cause::Encoding(line.number)
        };
    }
    if sides.iter().any(|(_, rules)| rules.ranks_by_order()) { Cause::Order } else { Cause::Length }
}

/// One engine's verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// The engine.
    pub dialect: Dialect,
    /// Its verdict.
    pub verdict: Verdict,
    /// Why it is not the chosen crawler's, if it is not.
    pub cause: Option<Cause>,
}

/// The chosen crawler's reading, and those of the four engines beside it once they are asked for.
#[derive(Debug)]
pub struct EngineReadings {
    /// The chosen crawler's.
    pub chosen: Reading,
    engines: [OnceLock<Reading>; ENGINES.len()],
}

/// Each engine with its search crawler. The first-match parser goes by the chosen crawler's name.
const ENGINES: [(Dialect, &str); 4] = [
    (Dialect::Google, "Googlebot"),
    (Dialect::Bing, "bingbot"),
    (Dialect::Yandex, "YandexBot"),
    (Dialect::FirstMatch, ""),
];

impl EngineReadings {
    /// Reads the document for the chosen crawler.
    pub fn new(document: &Document, chosen: &Crawler) -> Self {
        Self { chosen: Reading::new(document, chosen), engines: Default::default() }
    }

    /// Each engine's verdict on a path of the same document. The chosen crawler speaks for its own engine.
    pub fn opinions(&self, document: &Document, path: &Path) -> Vec<Opinion> {
        let (chosen, allowed) = (&self.chosen.crawler, self.chosen.judge(path).allowed);
        let opinion = |((dialect, token), reading): ((Dialect, &str), &OnceLock<Reading>)| {
            let read = || Reading::new(document, &Crawler::known(token).unwrap_or(chosen).clone().in_dialect(dialect));
            let reading = if dialect == chosen.dialect { &self.chosen } else { reading.get_or_init(read) };
            let verdict = reading.judge(path);
            let sides = [&self.chosen, reading].map(|reading| (&reading.selection, &reading.rules));
            Opinion { dialect, verdict, cause: (verdict.allowed != allowed).then(|| cause(document, sides, path)) }
        };
        ENGINES.into_iter().zip(&self.engines).map(opinion).collect()
    }
}
