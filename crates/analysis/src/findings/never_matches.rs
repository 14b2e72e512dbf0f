//! A rule that no URL can match. Its author meant something, so it is repaired and never tidied away.

use super::{Context, Draft, Severity, one_a_line};
use crate::helper::read_back;
use robotsmith_matcher::edit::input;
use robotsmith_matcher::{Dialect, Field, Flaw, Path, Url};

pub(super) fn check(context: &Context, found: &mut Vec<Draft>) {
    for line in context.rule_lines() {
        let Some(flaw) = Flaw::of(line.value(), Dialect::Google) else { continue };
        let value = line.value_text();
        let words = || value.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let is_list = words().count() > 1 && words().all(|word| word.starts_with(['/', '*']));
        let url = Url::prepare(&value);
        let names_host = flaw == Flaw::NoLeadingSlash && (url.has_scheme() || url.origin().is_some() && value.matches('.').count() > 1);
        // Repairing a rule about another host, or a whole one, would block this site's pages instead.
        if names_host && (url.path.as_str().trim_end_matches('*') == "/" || context.scope.site.as_ref().is_some_and(|site| !site.holds(&url))) {
            found.push(Severity::Warning.at(line.number, "never-matches.other-host"));
            continue;
        }
        let (key, repair) = match flaw {
            _ if names_host => ("never-matches.full-url", input::pattern(url.typed_path)),
            Flaw::NoLeadingSlash if value.starts_with(['?', '&', '.']) => ("never-matches.no-slash", input::pattern(&format!("/*{value}"))),
            Flaw::NoLeadingSlash => ("never-matches.no-slash", input::pattern(value.trim_start_matches('^'))),
            Flaw::DotSegment => ("never-matches.dots", Path::prepare(&value).as_str().to_owned()),
            _ if is_list => ("never-matches.several", words().next_back().map(input::pattern).unwrap_or_default()),
            _ if value.contains([' ', '\t']) => ("never-matches.space", input::escaped(line.value())),
            _ => ("never-matches.symbol", input::escaped(line.value())),
        };
        // Google still reads an index page's folder into such a line.
        let mut readers = context.readers(line.number);
        readers.retain(|&reader| context.audiences[reader].rules.on_line(line.number).is_empty());
        let wants_block = line.field() == Field::Disallow;
        let goes_wrong = |path: &String| readers.first().is_some_and(|&reader| context.blocker(reader, path).is_some() != wants_block);
        let example = read_back(repair.as_bytes()).map(|meant| meant.matching).filter(goes_wrong);
        // A raw symbol is different: whether a crawler escapes it in URLs as browsers do is not published.
        let severity = if example.is_some() && flaw == Flaw::NoLeadingSlash { Severity::Error } else { Severity::Warning };
        let draft = severity.at(line.number, key).among(readers).shown_by(example);
        found.push(if is_list { draft.editing("fix.split", one_a_line(&line, words())) } else { draft.revaluing("fix.repair", &line, &repair) });
    }
}
