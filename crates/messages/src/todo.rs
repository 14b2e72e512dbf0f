//! What to do: the file's findings together with those from the user's URLs and pins, the most harmful first.

use crate::digest::{FindingGroup, FindingItem, quotes};
use crate::phrase::{self, number};
use crate::{bulk, t};
use robotsmith_analysis::findings::Severity;
use robotsmith_analysis::tasks::{LineEdit, Task};
use robotsmith_bulk::{Flag, Harm, Stake};
use robotsmith_matcher::Document;
use robotsmith_project::PinCheck;

fn group(code: &str, severity: Severity, title: &str, about: &str, items: Vec<FindingItem>) -> FindingGroup {
    let lines = items.iter().filter_map(|item| item.line).collect();
    let (code, title, about) = (code.into(), title.into(), about.into());
    FindingGroup {
        code,
        severity,
        title,
        about,
        count: items.len(),
        items,
        lines,
        has_repairs: false,
        is_of_file: false,
        is_for_yandex: false,
        is_housekeeping: false,
    }
}

fn harm_item(document: &Document, harm: &Harm) -> FindingItem {
    let count = number(harm.count);
    if let Some(host) = &harm.other_host {
        let message = t::harm_on_other_host(&harm.line, host, &count, &harm.example);
        return FindingItem { message, agent: Some(harm.agent.clone()), ..FindingItem::default() };
    }
    FindingItem {
        line: Some(harm.line),
        quotes: quotes(document, [harm.line]),
        copies: 0,
        message: match harm.stake {
            Stake::Clicks => t::harm_clicks(&count, &number(harm.weight.round() as u64)),
            Stake::Role | Stake::Flag(_) => t::harm_urls(&count),
        },
        only_for: None,
        agent: Some(harm.agent.clone()),
        example: Some(harm.example.clone()),
        fix: Some(if harm.count == 1 {
            (
                t::allow_url().into(),
                Task::Decide { agent: harm.agent.clone(), path: harm.example.clone(), allow: true, folder: false },
            )
        } else {
            (t::remove_rule().into(), LineEdit::Remove(harm.line).into())
        }),
    }
}

fn harm_group(document: &Document, harms: &[Harm]) -> FindingGroup {
    let items = harms.iter().map(|harm| harm_item(document, harm)).collect();
    match harms[0].stake {
        Stake::Clicks => {
            group("blocked-clicks", Severity::Error, t::harm_clicks_title(), t::harm_clicks_about(), items)
        }
        Stake::Role => group("must-stay-open", Severity::Error, t::harm_role_title(), t::harm_role_about(), items),
        Stake::Flag(flag) => {
            let bulk::FlagText { title, advice } = bulk::flag(flag);
            let severity = if matches!(flag, Flag::BlockedResource | Flag::HiddenNoindex) {
                Severity::Warning
            } else {
                Severity::Error
            };
            group(flag.name(), severity, title, advice, items)
        }
    }
}

fn pin_item(document: &Document, check: &PinCheck) -> FindingItem {
    let PinCheck { pin, verdict } = check;
    let task = Task::Decide { agent: pin.agent.clone(), path: pin.path.clone(), allow: pin.allow, folder: false };
    FindingItem {
        line: verdict.line,
        quotes: quotes(document, verdict.line),
        copies: 0,
        message: format!("{} {}", pin.path, phrase::broken_pin(check)),
        only_for: None,
        agent: Some(pin.agent.clone()),
        example: Some(pin.path.clone()),
        fix: Some((if pin.allow { t::allow_url() } else { t::block_url() }.into(), task)),
    }
}

/// Joins them. Of equal severity, what the user's own data shows comes first, and what concerns only Yandex last.
pub fn what_to_do(
    document: &Document,
    of_file: &[FindingGroup],
    harms: &[Harm],
    broken_pins: &[PinCheck],
) -> Vec<FindingGroup> {
    let mut groups = Vec::new();
    if !broken_pins.is_empty() {
        let items = broken_pins.iter().map(|check| pin_item(document, check)).collect();
        groups.push(group("broken-pin", Severity::Error, t::todo_pins_title(), t::todo_pins_about(), items));
    }
    groups.extend(harms.chunk_by(|a, b| a.stake == b.stake).map(|harms| harm_group(document, harms)));
    groups.extend_from_slice(of_file);
    groups.sort_by_key(|group| (group.severity, group.is_housekeeping, group.is_for_yandex));
    groups
}
