//! `robotsmith lint`

use crate::Finding;
use crate::arguments::{Common, Lists};
use crate::input::{Loaded, Robots};
use crate::output::{Cell, Table, notice};
use anyhow::{Result, ensure};
use robotsmith_analysis::Prover;
use robotsmith_analysis::findings::{Scope, Severity, lint};
use robotsmith_analysis::tasks::Task;
use robotsmith_messages::{bulk, digest, say, t, what_to_do};

/// Findings of one kind that text output spells out.
const LISTED: usize = 10;

pub fn run(common: &Common, name: &str, fix: bool, repair: bool, lists: &Lists) -> Result<Finding> {
    let mut robots = Robots::load(name, common)?;
    if fix || repair {
        let site = robots.site.as_ref().map_or_default(ToString::to_string);
        let task = if repair { Task::Repair { site } } else { Task::FixAll };
        let proposal = task.propose(&Prover::new(), &robots.document);
        robots.replace(proposal.document)?;
        for note in &proposal.notes {
            notice(say(note));
        }
    }
    let Loaded { urls, mut judge, untested } = Loaded::without_allowed(common, &robots, lists)?;
    let totals = urls.judge(&mut judge).totals(&urls, &mut judge);
    let (harms, untested) = (&totals.harms, untested + totals.other_site);
    let mut findings =
        lint(&Prover::new(), &robots.document, &Scope { crawler: common.only_crawler(), site: robots.site });
    findings.retain(|finding| !finding.dismissed);

    let groups = what_to_do(&robots.document, &digest(&robots.document, &findings, LISTED), harms, &[]);
    let mut table = Table::new(common.format, &["code", "severity", "line", "message", "agents", "example"])?;
    if table.is_text() {
        for group in &groups {
            table.line(format!("{}[{}]: {}", group.severity.name(), group.code, group.title))?;
            for item in group.items.iter().take(LISTED) {
                let example = item.example.as_ref().map_or_default(|example| format!(" {} {example}", t::example()));
                let place = item.line.map_or_default(|line| format!("{name}:{line}: "));
                table.line(format!("  {place}{}{example}", item.sentence()))?;
                for quote in &item.quotes {
                    table.line(format!("      {quote}"))?;
                }
            }
            if group.count > LISTED {
                table.line(format!("  {} (--format csv lists all)", t::more(&(group.count - LISTED))))?;
            }
        }
        if groups.is_empty() && untested == 0 && totals.migration.is_go(0) {
            notice(t::no_findings());
        }
    } else {
        for group in groups.iter().filter(|group| !group.is_of_file) {
            for item in &group.items {
                table.row(&[
                    (&*group.code).into(),
                    group.severity.name().into(),
                    Cell::Number(item.line),
                    (&*item.message).into(),
                    Cell::List(item.agent.as_slice()),
                    Cell::Text(item.example.as_deref()),
                ])?;
            }
        }
        for finding in &findings {
            let (line, example) = (Cell::Number(Some(finding.line)), Cell::Text(finding.example.as_deref()));
            table.row(&[
                finding.code.into(),
                finding.severity.name().into(),
                line,
                (&*say(&finding.message)).into(),
                Cell::List(&finding.agents),
                example,
            ])?;
        }
    }
    let has_error = groups.iter().any(|group| group.severity == Severity::Error);
    let finding = table.finish(has_error)?;
    if let Some(sentence) = bulk::migration(&totals.migration, untested.saturating_sub(totals.migration.untested)) {
        notice(sentence);
    }
    ensure!(has_error || untested == 0, "lint cannot pass, since some URLs or sitemaps were not tested: {untested}");
    Ok(finding)
}
