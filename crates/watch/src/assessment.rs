//! What the last check means.

use robotsmith_analysis::{Prover, compare};
use robotsmith_matcher::{Crawler, Document, Path, Reading, SEARCH_ENGINES};
use robotsmith_messages::{effect, phrase, t};
use robotsmith_project::{LiveFile, Pin, Watch, check_pins};
use serde::{Deserialize, Serialize};

/// The live file against the approved one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum State {
    Same,
    /// The text differs, and it is proven that no verdict does.
    TextOnly,
    Changed,
    /// No file is approved yet.
    New,
    /// The live file is not known.
    Failed,
}

impl State {
    /// The name used in machine output.
    pub fn name(self) -> &'static str {
        match self {
            Self::Same => "same",
            Self::TextOnly => "text-only",
            Self::Changed => "changed",
            Self::New => "new",
            Self::Failed => "failed",
        }
    }
}

/// How soon someone should look, the worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Urgency {
    /// The site is leaving search, or a pin is broken.
    Grave,
    NeedsLook,
    /// There is something to approve or to check, but no sign of harm.
    Minor,
    None,
}

/// One host's row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assessment {
    /// The live file against the approved one.
    pub state: State,
    /// How soon someone should look.
    pub urgency: Urgency,
    /// What happened, in a sentence or two.
    pub message: String,
    /// How many pins the live file breaks; none if that file is not known.
    pub broken_pins: Option<usize>,
    /// Whether something is wrong that approving the file would not settle.
    pub has_lasting_fault: bool,
}

impl Assessment {
    /// Whether a person should be told.
    pub fn needs_look(&self) -> bool {
        self.urgency <= Urgency::NeedsLook
    }
}

/// Whether a search engine may fetch more than a few exact URLs, such as that of a health check.
fn is_open_to_search(file: &Document) -> bool {
    SEARCH_ENGINES.into_iter().any(|token| {
        let reading = Reading::new(file, &Crawler::named(token));
        let rules = &reading.rules;
        let blocks_everything = |rule| {
            let pattern = rules.pattern(rule);
            !pattern.anchored && pattern.text.len() <= 2 && pattern.text.iter().all(|byte| b"/*".contains(byte))
        };
        let opens_an_area = |rule| {
            let pattern = rules.pattern(rule);
            !pattern.anchored || pattern.has_wildcard()
        };
        !rules.rules().iter().any(|rule| !rule.allow && blocks_everything(rule))
            || reading.judge(&Path::prepare("/")).allowed
            || rules.rules().iter().any(|rule| rule.allow && opens_an_area(rule) && !rule.implied)
    })
}

/// How a live file stands to the approved one.
struct Standing {
    state: State,
    urgency: Urgency,
    message: String,
}

fn against_approved(watch: &Watch, live: &LiveFile, file: &Document) -> Standing {
    let standing = |state, urgency, message: &str| Standing { state, urgency, message: message.into() };
    let is_missing = *live == LiveFile::Missing;
    let Some(approved) = &watch.approved else {
        let is_closed = !watch.is_staging
            && !Reading::new(file, &Crawler::named(SEARCH_ENGINES[0])).judge(&Path::prepare("/")).allowed;
        return if is_closed {
            standing(State::New, Urgency::Grave, t::watch_new_closed())
        } else {
            standing(State::New, Urgency::Minor, if is_missing { t::watch_new_missing() } else { t::watch_new() })
        };
    };
    if approved == live {
        return standing(
            State::Same,
            Urgency::None,
            if is_missing { t::watch_same_missing() } else { t::watch_same() },
        );
    }
    if is_missing {
        return standing(State::Changed, Urgency::NeedsLook, t::watch_gone());
    }
    let (prover, approved) = (Prover::new(), Document::parse(approved.bytes()));
    let comparison = compare(&prover, &approved, file, None);
    if comparison.same_verdicts() {
        let other_line = comparison.other_lines.first().map_or_default(phrase::line_change);
        return standing(State::TextOnly, Urgency::Minor, format!("{} {other_line}", t::watch_text_only()).trim_end());
    }
    let effect = effect(&prover, &approved, file, &comparison);
    let urgency = if effect.is_grave && !watch.is_staging { Urgency::Grave } else { Urgency::NeedsLook };
    standing(State::Changed, urgency, &effect.sentence)
}

/// Judges a host's last check. A check that failed, or was never made, is never "same".
pub fn assess(watch: &Watch, pins: &[Pin]) -> Assessment {
    let unknown = |urgency, message: String| Assessment {
        state: State::Failed,
        urgency,
        message,
        broken_pins: None,
        has_lasting_fault: true,
    };
    let live = match watch.seen.as_ref().map(|seen| &seen.file) {
        None => return unknown(Urgency::Minor, t::watch_unchecked().into()),
        Some(Err(why)) => return unknown(Urgency::NeedsLook, why.clone()),
        Some(Ok(live)) => live,
    };
    let file = Document::parse(live.bytes());
    let Standing { state, mut urgency, message } = against_approved(watch, live, &file);
    let mut sentences = vec![message];
    if state != State::Same
        && let Some(disguise) = file.disguise()
    {
        sentences.push(phrase::disguise(disguise).into());
    }
    let is_exposed = watch.is_staging && is_open_to_search(&file);
    if is_exposed {
        urgency = urgency.min(Urgency::NeedsLook);
        sentences.insert(0, t::watch_staging_open().into());
    }
    let mut broken = check_pins(&file, pins, Crawler::named);
    broken.retain(|check| !check.holds());
    if let Some(first) = broken.first() {
        urgency = Urgency::Grave;
        sentences.push(t::watch_pins(&broken.len(), &first.pin.path, &phrase::broken_pin(first)));
    }
    Assessment {
        state,
        urgency,
        message: sentences.join(" "),
        broken_pins: Some(broken.len()),
        has_lasting_fault: is_exposed || !broken.is_empty(),
    }
}
