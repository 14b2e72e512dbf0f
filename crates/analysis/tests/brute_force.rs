//! The exact answers against trying every short path on a small alphabet, in every dialect.

mod common;

use common::{allowed, file};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use robotsmith_analysis::tasks::Task;
use robotsmith_analysis::{Access, Prover, differences, is_safe, marks};
use robotsmith_matcher::edit::Action;
use robotsmith_matcher::{Crawler, Dialect, Document, Path, Reading};
use std::collections::BTreeSet;
use std::sync::LazyLock;

/// Patterns hold up to three of `a` and `b`; `z` is in none. Seven letters reach nearly every merge of two.
static PATHS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut paths = vec!["/".to_owned()];
    for next in 0..(3usize.pow(7) - 1) / 2 {
        paths.extend(["a", "b", "z"].map(|letter| format!("{}{letter}", paths[next])));
    }
    paths
});

fn rules() -> impl Strategy<Value = String> {
    prop::collection::vec("[AD]:(/|/|\\*)[ab*]{0,3}\\$?|D:", 0..6).prop_map(|rules| rules.join(";"))
}

fn crawler() -> impl Strategy<Value = Crawler> {
    prop::sample::select(Dialect::ALL.to_vec()).prop_map(|dialect| Crawler::unnamed().in_dialect(dialect))
}

fn verdicts(document: &Document, crawler: &Crawler) -> Vec<(bool, Option<usize>)> {
    let reading = Reading::new(document, crawler);
    PATHS
        .iter()
        .map(|path| reading.judge(&Path::prepare(path)))
        .map(|verdict| (verdict.allowed, verdict.line))
        .collect()
}

fn agree(a: &Document, b: &Document, crawler: &Crawler) -> bool {
    verdicts(a, crawler).iter().zip(verdicts(b, crawler)).all(|(a, b)| a.0 == b.0)
}

fn without(document: &Document, lines: impl DoubleEndedIterator<Item = usize>) -> Document {
    lines.rev().fold(document.clone(), |document, line| Action::Delete(line).apply(&document).document)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(9309), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn differences_are_exactly_the_deciding_pairs(old in rules(), new in rules(), crawler in crawler()) {
        let (old, new) = (file(&format!("UA:*;{old}")), file(&format!("UA:*;{new}")));
        let (before, after) = (Reading::new(&old, &crawler), Reading::new(&new, &crawler));
        let found = differences(&Prover::new(), &before.rules, &after.rules, usize::MAX);
        prop_assert!(!found.undecided);
        for area in &found.areas {
            let [was, now] = [&before, &after].map(|reading| reading.judge(&Path::prepare(&area.example)));
            prop_assert_eq!((was.allowed, was.line, now.allowed, now.line), (!area.now_allowed, area.old_line, area.now_allowed, area.new_line));
        }
        let claimed: BTreeSet<_> = found.areas.iter().map(|area| (area.old_line, area.new_line)).collect();
        let seen: BTreeSet<_> = verdicts(&old, &crawler).into_iter().zip(verdicts(&new, &crawler)).filter(|(a, b)| a.0 != b.0).map(|(a, b)| (a.1, b.1)).collect();
        prop_assert!(seen.is_subset(&claimed), "{:?} against {:?}", seen, claimed);
    }

    #[test]
    fn idle_rules_can_go_and_the_others_cannot(rules in rules(), crawler in crawler()) {
        let document = file(&format!("UA:*;{rules}"));
        let idle: BTreeSet<usize> = marks(&Prover::new(), &document, &crawler).iter().filter(|(_, marks)| marks.idle.is_some()).map(|(line, _)| *line).collect();
        let tidied = without(&document, idle.iter().copied());
        prop_assert!(agree(&document, &tidied, &crawler));
        let is_needed_by_brute_force = |line: usize| !agree(&document, &without(&document, [line].into_iter()), &crawler);
        prop_assert!(!idle.iter().any(|&line| is_needed_by_brute_force(line)));
        for line in document.lines().filter(|line| line.field().is_rule() && !idle.contains(&line.number)) {
            let says_open = line.value().is_empty() || (line.bytes.starts_with(b"Allow") && !line.value().iter().any(u8::is_ascii_alphabetic));
            let with_it: BTreeSet<usize> = idle.iter().copied().chain([line.number]).collect();
            let can_go = !is_needed_by_brute_force(line.number) && agree(&document, &without(&document, with_it.into_iter()), &crawler);
            prop_assert!(says_open || !can_go, "line {} could go too", line.number);
        }
    }

    #[test]
    fn conflicts_are_exactly_the_pairs_that_meet(rules in rules(), crawler in crawler()) {
        let document = file(&format!("UA:*;{rules}"));
        let set = Reading::new(&document, &crawler).rules;
        let pairs_at = |path: &str| {
            let matching = set.matching(path.as_bytes());
            let restates_default = |rule: &&robotsmith_matcher::Rule| rule.allow && set.pattern(rule).text == b"/" && !set.pattern(rule).anchored;
            let losers = matching.iter().filter(|rule| rule.allow != matching[0].allow).filter(|rule| !restates_default(rule) || set.pattern(rule) == set.pattern(&matching[0]));
            losers.map(|rule| (matching[0].line(), rule.line())).collect::<Vec<_>>()
        };
        let conflicts: Vec<_> = marks(&Prover::new(), &document, &crawler).into_iter().flat_map(|(_, marks)| marks.conflicts).collect();
        prop_assert!(conflicts.iter().all(|conflict| pairs_at(&conflict.example).contains(&(conflict.winner, conflict.loser))));
        let claimed: BTreeSet<_> = conflicts.iter().map(|conflict| (conflict.winner, conflict.loser)).collect();
        prop_assert!(PATHS.iter().flat_map(|path| pairs_at(path)).all(|pair| claimed.contains(&pair)));
    }

    #[test]
    fn access_is_decided_exactly(rules in rules(), crawler in crawler()) {
        let document = file(&format!("UA:*;{rules}"));
        let kinds: BTreeSet<bool> = verdicts(&document, &crawler).iter().map(|verdict| verdict.0).collect();
        let expected = ["closed", "open", "partly-open"][if kinds.len() == 2 { 2 } else { usize::from(kinds.contains(&true)) }];
        prop_assert_eq!(Access::of(&Prover::new(), &Reading::new(&document, &crawler).rules).name(), expected);
    }

    #[test]
    fn tidy_changes_nothing_and_is_idempotent(first in rules(), second in rules(), third in rules()) {
        let document = file(&format!("UA:*;{first};UA:Yandex;{second};UA:*;UA:bingbot;{third}"));
        let tidied = Task::Tidy.propose(&Prover::new(), &document);
        prop_assert!(!tidied.failed, "{:?}", tidied.notes);
        for token in ["Googlebot", "bingbot", "YandexBot", "*"] {
            prop_assert!(agree(&document, &tidied.document, &Crawler::named(token)), "{}", token);
        }
        prop_assert_eq!(&Task::Tidy.propose(&Prover::new(), &tidied.document).document, &tidied.document);
    }

    #[test]
    fn sorting_makes_first_match_agree_and_changes_no_crawler(rules in rules()) {
        let document = file(&format!("UA:*;{rules}"));
        let sorted = Task::Sort(1).propose(&Prover::new(), &document).document;
        let [google, first] = [Dialect::Google, Dialect::FirstMatch].map(|dialect| verdicts(&sorted, &Crawler::unnamed().in_dialect(dialect)));
        prop_assert!(google.iter().zip(first).all(|(a, b)| a.0 == b.0), "{}", sorted.display());
        prop_assert!(is_safe(&Prover::new(), &document, &sorted));
    }

    #[test]
    fn deciding_a_url_gives_it_that_verdict(rules in rules(), path in "/[ab]{1,3}(/[ab]{0,2})?", allow: bool, folder: bool) {
        let document = file(&format!("UA:*;{rules}"));
        let proposal = Task::Decide { agent: "Googlebot".into(), path: path.clone(), allow, folder }.propose(&Prover::new(), &document);
        prop_assert!(!proposal.failed);
        prop_assert_eq!(allowed(&proposal.document, &Crawler::named("Googlebot"), &path), allow);
    }

    #[test]
    fn a_policy_is_idempotent_and_spares_the_others(
        groups in prop::collection::vec((prop::sample::subsequence(vec!["*", "Googlebot", "GPTBot", "YandexBot", "Applebot"], 1..3), rules(), any::<bool>()), 0..4),
        tokens in prop::sample::subsequence(vec!["Googlebot", "GPTBot", "YandexBot", "AdsBot-Google", "YandexAdditional"], 1..3),
        allow: bool,
    ) {
        let group = |(agents, rules, closed): &(Vec<&str>, String, bool)| format!("UA:{};{rules};{}", agents.join(";UA:"), if *closed { "D:/" } else { "A:" });
        let document = file(&groups.iter().map(group).collect::<Vec<_>>().join(";"));
        let task = Task::Policy { tokens: tokens.iter().map(|token| token.to_string()).collect(), allow };
        let result = task.propose(&Prover::new(), &document).document;
        for token in ["Googlebot", "Googlebot-Image", "Applebot", "GPTBot", "YandexBot", "YandexAdditionalBot", "AdsBot-Google", "*"] {
            let crawler = Crawler::named(token);
            match tokens.contains(&token) {
                true if allow => prop_assert!(allowed(&result, &crawler, "/z"), "{} in {}", token, result.display()),
                true => prop_assert!(verdicts(&result, &crawler).iter().all(|verdict| !verdict.0), "{} in {}", token, result.display()),
                false => prop_assert!(agree(&document, &result, &crawler), "{} in {}", token, result.display()),
            }
        }
        prop_assert_eq!(&task.propose(&Prover::new(), &result).document, &result);
    }
}
