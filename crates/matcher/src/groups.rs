//! Where groups begin and end in a dialect, and which of them a crawler obeys.

use crate::crawler::{Crawler, Obedience};
use crate::dialect::{Dialect, Naming, Syntax};
use crate::document::Document;
use crate::line::{Field, Line, is_space};
use crate::rules::RuleSet;
use std::cmp::Ordering;
use std::ops::Range;
use std::sync::OnceLock;

/// No more rules fit in what crawlers read. A group can have far more lines, if they are blank.
const MOST_RULES_EXPECTED: usize = 65_536;

/// Why a crawler obeys the groups that it does, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Basis {
    /// A group names it.
    Own,
    /// A group names a crawler that it falls back to.
    Fallback,
    /// No group names it, so `*` applies.
    Star,
    /// No group names it, and there is no `*`.
    NoGroup,
    /// No group names it, and it does not read `*`.
    IgnoresStar,
    /// It does not obey robots.txt.
    IgnoresFile,
    /// The file is too large for it, so it drops all of it.
    Oversize,
}

/// The groups that one crawler obeys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection {
    /// Why these groups.
    pub basis: Basis,
    /// The User-agent line that selects each group.
    pub agent_lines: Vec<usize>,
    /// Each group's lines, up to the next group.
    pub groups: Vec<Range<usize>>,
}

impl Selection {
    fn none(basis: Basis) -> Self {
        Self { basis, agent_lines: Vec::new(), groups: Vec::new() }
    }

    /// Whether a line lies in one of the groups.
    pub fn contains(&self, line: usize) -> bool {
        let next = self.groups.partition_point(|group| group.end <= line);
        self.groups.get(next).is_some_and(|group| group.contains(&line))
    }
}

#[derive(Clone, Copy)]
struct Mention<'a> {
    name: &'a [u8],
    line: usize,
    group: usize,
}

/// A document's groups in one dialect.
pub struct Groups<'a> {
    pub(crate) document: &'a Document,
    syntax: Syntax,
    starts: Vec<usize>,
    /// The first line past those that the dialect reads.
    end: usize,
    /// Sorted by name, then line.
    mentions: Vec<Mention<'a>>,
    unlimited: OnceLock<Box<Self>>,
}

/// A User-agent value without its `/version`. A `*` has none, so `*/1` is not `*`.
pub fn product_token(value: &[u8]) -> &[u8] {
    if value.starts_with(b"*") {
        return value;
    }
    value[..memchr::memchr(b'/', value).unwrap_or(value.len())].trim_ascii_end()
}

fn leading_word(value: &[u8]) -> &[u8] {
    match value {
        [b'*'] => value,
        [b'*', next, ..] if is_space(*next) => b"*",
        _ => &value[..value.iter().take_while(|byte| byte.is_ascii_alphabetic() || b"_-".contains(byte)).count()],
    }
}

fn by_name(a: &[u8], b: &[u8]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.iter().map(u8::to_ascii_lowercase).cmp(b.iter().map(u8::to_ascii_lowercase)))
}

impl<'a> Groups<'a> {
    /// Finds the groups.
    pub fn new(document: &'a Document, dialect: Dialect) -> Self {
        Self::with_syntax(document, dialect.syntax())
    }

    pub(crate) fn with_syntax(document: &'a Document, syntax: Syntax) -> Self {
        let (mut starts, mut mentions, mut in_stack) = (Vec::new(), Vec::new(), false);
        for line in document.seen(1..usize::MAX, &syntax) {
            if line.field() != Field::UserAgent {
                in_stack &= !syntax.stack_end.is_reached_by(line.field());
                continue;
            }
            if !std::mem::replace(&mut in_stack, true) {
                starts.push(line.number);
            }
            let value = &document.line(line.number).bytes[line.value_range()];
            let mut mention = |name| mentions.push(Mention { name, line: line.number, group: starts.len() - 1 });
            mention(if syntax.naming == Naming::YandexPrefix { value } else { product_token(value) });
            // The whole token stays too, so that a crawler with digits in its name finds its group in any dialect.
            if syntax.naming == Naming::LeadingWord && leading_word(value) != product_token(value) {
                mention(leading_word(value));
            }
        }
        mentions.sort_unstable_by(|a, b| by_name(a.name, b.name).then(a.line.cmp(&b.line)));
        Self {
            document,
            syntax,
            starts,
            mentions,
            end: document.lines_starting_before(syntax.read_limit) + 1,
            unlimited: OnceLock::new(),
        }
    }

    /// The groups for a crawler that reads on past the size limit. They are found once, since most crawlers may.
    pub(crate) fn unlimited(&self) -> &Self {
        self.unlimited.get_or_init(|| {
            Box::new(Self::with_syntax(self.document, Syntax { read_limit: usize::MAX, ..self.syntax }))
        })
    }

    fn span(&self, group: usize) -> Range<usize> {
        self.starts[group]..self.starts.get(group + 1).copied().unwrap_or(self.end)
    }

    /// Each group's lines, from its first User-agent line up to the next group.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.starts.len()).map(|group| self.span(group))
    }

    /// The lines of a selection as this dialect takes them: a key that it does not know is [`Field::Unknown`].
    pub fn lines_of<'s>(&'s self, selection: &'s Selection) -> impl Iterator<Item = Line<'s>> {
        selection.groups.iter().flat_map(|group| self.document.seen(group.clone(), &self.syntax))
    }

    /// The groups that carry exactly this name.
    pub fn naming(&self, name: &str, basis: Basis) -> Option<Selection> {
        let name = name.as_bytes();
        let first = self.mentions.partition_point(|mention| by_name(mention.name, name).is_lt());
        let mut selection = Selection::none(basis);
        for mention in self.mentions[first..].iter().take_while(|mention| mention.name.eq_ignore_ascii_case(name)) {
            let span = self.span(mention.group);
            if selection.groups.last() != Some(&span) {
                selection.agent_lines.push(mention.line);
                selection.groups.push(span);
            }
        }
        (!name.is_empty() && !selection.groups.is_empty()).then_some(selection)
    }

    fn yandex_group(&self, crawler: &Crawler) -> Option<Selection> {
        const FAMILY: &str = "Yandex";
        if !crawler.token.get(..FAMILY.len())?.eq_ignore_ascii_case(FAMILY) {
            return None;
        }
        let name = format!("{}/3.0", crawler.token);
        // A robot that has to be named takes only its full name.
        let shortest = if crawler.reads_star { FAMILY.len() } else { crawler.token.len() };
        (shortest..=name.len()).rev().find_map(|length| {
            self.naming(name.get(..length)?, if length < crawler.token.len() { Basis::Fallback } else { Basis::Own })
        })
    }

    /// The groups that a crawler obeys.
    pub fn select(&self, crawler: &Crawler) -> Selection {
        if crawler.obedience == Obedience::Ignores {
            return Selection::none(Basis::IgnoresFile);
        }
        if self.document.bytes().len() > self.syntax.open_above_bytes {
            return Selection::none(Basis::Oversize);
        }
        let by_prefix = (self.syntax.naming == Naming::YandexPrefix).then(|| self.yandex_group(crawler)).flatten();
        let mut selection = by_prefix
            .or_else(|| self.naming(&crawler.token, if crawler.token == "*" { Basis::Star } else { Basis::Own }))
            .or_else(|| crawler.fallbacks.iter().find_map(|token| self.naming(token, Basis::Fallback)))
            .or_else(|| self.naming("*", Basis::Star).filter(|_| crawler.reads_star))
            .unwrap_or_else(|| Selection::none(if crawler.reads_star { Basis::NoGroup } else { Basis::IgnoresStar }));
        if crawler.first_group_only {
            selection.groups.truncate(1);
            selection.agent_lines.truncate(1);
        }
        let limit = self.syntax.open_above_rules;
        let too_many = self.document.line_count() > limit
            && self.lines_of(&selection).filter(|line| line.field().is_rule()).count() > limit;
        if too_many { Selection::none(Basis::Oversize) } else { selection }
    }

    /// The rules of the selected groups, merged.
    pub fn rules(&self, selection: &Selection) -> RuleSet {
        let lines: usize = selection.groups.iter().map(|group| group.len()).sum();
        let bytes = selection.groups.iter().map(|g| self.document.offset(g.end) - self.document.offset(g.start)).sum();
        let mut rules = RuleSet::with_capacity(self.syntax, lines.min(MOST_RULES_EXPECTED), bytes);
        for line in self.lines_of(selection) {
            rules.add_line(&line);
        }
        rules
    }
}
