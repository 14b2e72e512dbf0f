//! The rules that could block a URL. Each ends on a boundary that a person would pick.

use crate::pattern::{Parts, disallow_wins, is_number, last_name};
use crate::topic::Topic;

/// A page's ending says nothing about what it is for.
const PAGE_ENDINGS: [&str; 7] = ["php", "html", "htm", "asp", "aspx", "jsp", "cfm"];
const MOST_PARTS: usize = 8;

/// A kind of rule, roughly from the most natural to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shape {
    Folder,
    Parameter,
    /// A parameter, but only after another.
    LaterParameter,
    PageWithQuery,
    /// A parameter, on one page only.
    ParameterOfPage,
    /// A folder or page of this name, anywhere.
    Name,
    FileType,
    /// Several parameters that start alike.
    ParameterFamily,
    ParameterValue,
    /// A name, whatever follows it.
    Start,
    /// A part of a name, up to a hyphen or the like.
    Stem,
    /// Anything with so many parameters or folders.
    Depth,
    ExactPage,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Candidate {
    pub shape: Shape,
    pub patterns: Vec<String>,
    /// The folder, parameter or ending that it is about.
    pub subject: String,
    pub topic: Option<Topic>,
    /// It is the form of a rule that holds only in one folder.
    is_confined: bool,
}

impl Candidate {
    fn new(shape: Shape, subject: &str, topic: Option<Topic>, pattern: String) -> Self {
        Self { shape, patterns: vec![pattern], subject: subject.into(), topic, is_confined: false }
    }

    /// The two rules for what can stand first in a query or later.
    fn pair(shape: Shape, subject: &str, topic: Option<Topic>, text: &str) -> Self {
        Self {
            patterns: vec![format!("/*?{text}"), format!("/*&{text}")],
            ..Self::new(shape, subject, topic, String::new())
        }
    }

    /// How unwilling a specialist would be to write it. Of rules that block the same URLs, the cheapest is taken.
    pub fn cost(&self) -> f64 {
        let by_shape = match self.shape {
            // The lists are never the whole site, so of two folders the deeper is safer, unless it is a mere number.
            Shape::Folder if is_number(last_name(&self.subject)) => 1.0,
            Shape::Folder => 1.0 - self.subject.matches('/').count() as f64 / 100.0,
            Shape::Parameter => 1.0,
            Shape::LaterParameter | Shape::Name | Shape::FileType => 1.1,
            Shape::PageWithQuery => 0.9,
            Shape::ParameterOfPage => 0.98,
            Shape::ParameterFamily => 1.3,
            Shape::ParameterValue => 1.5,
            Shape::Start | Shape::Stem => 2.5,
            Shape::Depth => 6.0,
            Shape::ExactPage => 20.0,
        };
        let by_topic = match self.topic {
            Some(Topic::Identity) => 2.0,
            Some(Topic::Pagination) => 8.0,
            Some(topic) if topic.is_waste() => 0.6,
            _ => 1.0,
        };
        // A parameter means the same all over a site. A name or an ending may not.
        let by_reach = match (self.is_confined, self.shape) {
            (false, _) => 1.0,
            (true, Shape::Name | Shape::FileType | Shape::Stem) => 0.96,
            (true, _) => 1.05,
        };
        by_shape * by_topic * by_reach
    }

    /// With fewer URLs than this, it would fit them only by chance.
    pub fn fewest_urls(&self) -> usize {
        match self.shape {
            Shape::ExactPage | Shape::Parameter | Shape::PageWithQuery => 1,
            Shape::Stem | Shape::Depth => 12,
            Shape::Folder | Shape::Name if self.topic.is_some() => 1,
            _ => 2,
        }
    }

    /// The same, but only for URLs that start with this pattern.
    fn confined_to(&self, start: &str) -> Option<Self> {
        let tails = self
            .patterns
            .iter()
            .filter_map(|pattern| pattern.strip_prefix("/*"))
            .filter(|tail| !(start.contains('?') && tail.starts_with('?')));
        let patterns: Vec<String> = tails.map(|tail| format!("{}*{tail}", start.trim_end_matches('*'))).collect();
        (!patterns.is_empty()).then(|| Self { patterns, is_confined: true, ..self.clone() })
    }

    /// The same, made long enough to win against the Allow that decides the URL now.
    pub fn against(self, allow: &str) -> Option<Self> {
        let wins = |candidate: &Self| candidate.patterns.iter().all(|pattern| disallow_wins(pattern, allow));
        if wins(&self) {
            return Some(self);
        }
        let longer = match allow.trim_start_matches('/').strip_prefix('*') {
            Some(tail) if self.shape == Shape::Folder => {
                Some(Self { patterns: vec![format!("{}*{tail}", self.subject)], ..self })
            }
            _ if allow.ends_with('$') => None,
            _ => self.confined_to(allow),
        };
        longer.filter(wins)
    }
}

fn of_query(parts: Parts, found: &mut Vec<Candidate>) {
    let count = parts.parameters().count();
    let mut earlier = None;
    for (place, (name, value)) in parts.parameters().enumerate().take(MOST_PARTS) {
        let topic = Topic::of_parameter(name);
        let end = if value.is_some() {
            "="
        } else if place + 1 == count {
            "$"
        } else {
            "&"
        };
        found.push(Candidate::pair(Shape::Parameter, name, topic, &format!("{name}{end}")));
        if topic.is_none() && parts.ending().is_some() && !parts.page.contains(['*', '$']) {
            let gap = if place == 0 { "" } else { "*&" };
            found.push(Candidate::new(Shape::ParameterOfPage, name, None, format!("{}?{gap}{name}{end}", parts.page)));
        }
        if let Some(earlier) = earlier.replace(name) {
            let topic = topic.or(Some(Topic::Combination));
            found.push(Candidate::new(Shape::LaterParameter, name, topic, format!("/*&{name}{end}")));
            found.push(Candidate::new(
                Shape::Start,
                &format!("{earlier}, {name}"),
                Some(Topic::Combination),
                format!("/*?{earlier}=*&{name}{end}"),
            ));
        }
        if let Some(end) = name.find(['_', '[', '%']).filter(|&at| at > 0 && !name[at..].starts_with("%C")) {
            let family = &name[..name.len().min(end + if name[end..].starts_with('%') { 3 } else { 1 })];
            found.push(Candidate::pair(
                Shape::ParameterFamily,
                &format!("{family}…"),
                topic.filter(|topic| topic.is_waste()),
                family,
            ));
        }
        let Some(value) = value else { continue };
        if (1..=20).contains(&value.len()) && value.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_') {
            found.push(Candidate::pair(
                Shape::ParameterValue,
                &format!("{name}={value}"),
                None,
                &format!("{name}={value}"),
            ));
        }
        for separator in [",", "%2C", "%7C", "|"].into_iter().filter(|separator| value.contains(separator)) {
            found.push(Candidate::pair(
                Shape::ParameterValue,
                name,
                Some(Topic::Combination),
                &format!("{name}=*{separator}"),
            ));
        }
    }
    if (2..=MOST_PARTS).contains(&count) {
        found.push(Candidate::new(
            Shape::Depth,
            &count.to_string(),
            Some(Topic::Combination),
            format!("/*?{}", "*&".repeat(count.min(3) - 1)),
        ));
    }
    if parts.page != "/" {
        found.push(Candidate::new(
            Shape::PageWithQuery,
            parts.page,
            Topic::of_folder(last_name(parts.page)),
            format!("{}?", parts.page),
        ));
    }
}

/// `color-` of `color-red`.
fn stem(name: &str) -> Option<&str> {
    name.find(['-', '_', ':', '=']).filter(|&at| at > 0 && !is_number(&name[..at])).map(|at| &name[..=at])
}

fn of_folders(parts: Parts, found: &mut Vec<Candidate>) {
    let folders: Vec<&str> = parts.folders().take(MOST_PARTS).collect();
    // `/article/feed/` is a view of `/article/`, and `/list/?sort=` of `/list/`. They say nothing against those folders.
    let is_view = |name: &str| Topic::of_folder(name) == Some(Topic::Action);
    let view =
        folders.iter().position(|folder| is_view(last_name(folder))).or(is_view(parts.file()).then_some(folders.len()));
    for (depth, &folder) in folders.iter().enumerate() {
        let name = last_name(folder);
        let topic = Topic::of_folder(name);
        if topic.is_some() || (parts.query.is_none() && view.is_none_or(|view| depth >= view)) {
            found.push(Candidate::new(Shape::Folder, folder, topic, folder.into()));
            found.push(Candidate::new(Shape::Start, folder, topic, folder.trim_end_matches('/').into()));
            if depth > 0 && !is_number(name) {
                found.push(Candidate::new(Shape::Name, &format!("/{name}/"), topic, format!("/*/{name}/")));
                if depth > 1 {
                    found.push(Candidate::new(
                        Shape::Start,
                        &format!("/{name}/"),
                        topic,
                        format!("/*/{}/{name}/", last_name(folders[depth - 1])),
                    ));
                }
            }
        }
    }
    if parts.query.is_some() {
        return;
    }
    let stems: Vec<(&str, &str)> = ["/"]
        .into_iter()
        .chain(folders.iter().copied())
        .filter_map(|folder| Some((folder, stem(parts.page[folder.len()..].split('/').next()?)?)))
        .collect();
    for (place, &(folder, stem)) in stems.iter().enumerate() {
        found.push(Candidate::new(Shape::Stem, stem, None, format!("{folder}{stem}")));
        if folder != "/" {
            found.push(Candidate::new(Shape::Stem, stem, None, format!("/*/{stem}")));
        }
        if place > 0 {
            found.push(Candidate::new(
                Shape::Stem,
                stem,
                Some(Topic::Combination),
                format!("/*/{}*/{stem}", stems[place - 1].1),
            ));
        }
    }
    if folders.len() > 1 {
        found.push(Candidate::new(
            Shape::Depth,
            folders[0],
            None,
            format!("{}{}", folders[0], "*/".repeat(folders.len() - 1)),
        ));
    }
}

fn of_file(parts: Parts, found: &mut Vec<Candidate>) {
    let (file, end) = (parts.file(), if parts.query.is_some() { '?' } else { '$' });
    if let Some((name, _)) = parts.page.rsplit_once(';').and_then(|(_, rest)| rest.split_once('=')) {
        found.push(Candidate::new(Shape::Parameter, name, Topic::of_parameter(name), format!("/*;{name}=")));
    }
    if let Some(ending) = parts.ending().filter(|ending| !PAGE_ENDINGS.contains(ending)) {
        found.push(Candidate::new(Shape::FileType, ending, None, format!("/*.{ending}{end}")));
    }
    if is_number(file) {
        return;
    }
    let topic = Topic::of_folder(file);
    if parts.folders().next().is_some() {
        found.push(Candidate::new(Shape::Name, &format!("/{file}"), topic, format!("/*/{file}{end}")));
    }
    if parts.query.is_none() || topic.is_some() {
        found.push(Candidate::new(Shape::Start, &format!("{}/", parts.page), topic, parts.page.into()));
    }
    if let Some(last_word) = file
        .rfind(['-', '_'])
        .map(|at| &file[at..])
        .filter(|word| word[1..].starts_with(char::is_alphabetic) && parts.query.is_none())
    {
        found.push(Candidate::new(Shape::Stem, last_word, None, format!("/*{last_word}$")));
    }
}

pub(crate) fn candidates(path: &str) -> Vec<Candidate> {
    let (parts, mut found) = (Parts::of(path), Vec::new());
    if parts.query.is_some() {
        of_query(parts, &mut found);
    }
    of_folders(parts, &mut found);
    of_file(parts, &mut found);
    // In a rule these would be wildcards.
    found.retain(|candidate| !candidate.subject.contains(['*', '$']));
    if let Some(top) = parts.folders().next().filter(|top| !top.contains(['*', '$'])) {
        let confined: Vec<Candidate> = found.iter().filter_map(|candidate| candidate.confined_to(top)).collect();
        found.extend(confined);
    }
    found.push(Candidate::new(Shape::ExactPage, path, None, format!("{path}$")));
    found.sort_unstable();
    found.dedup();
    found
}
