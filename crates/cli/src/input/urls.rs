//! URLs from the arguments and from files, streamed, once the site that they belong to is settled.

use super::{Robots, is_web_address, open};
use crate::arguments::{Common, Lists};
use crate::net::fetcher::Fetcher;
use crate::output::notice;
use anyhow::{Result, bail, ensure};
use robotsmith_bulk::{Judge, Options, Problem, Record, Skip, Source, Summary};
use robotsmith_matcher::{GUESS_SAMPLE, Site};
use robotsmith_messages::{bulk, phrase, t};
use std::collections::{BTreeSet, VecDeque};
use std::io::Read;

/// Sitemaps followed from one address.
const MAX_SITEMAPS: usize = 50_000;
const SKIPPED_ROWS_SHOWN: usize = 5;

type Visit<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

fn describe(name: &str, summary: &Summary) {
    let columns = summary.columns.iter().flat_map(|columns| {
        let weight = columns.weight.map(|weight| format!(", {}", t::weighted_by(&columns.names[weight])));
        [format!(", {}: “{}”", t::url_column(), columns.names[columns.url])].into_iter().chain(weight)
    });
    notice(format!("{name}: {}{}", bulk::summary(summary), columns.collect::<String>()));
    summary
        .columns
        .iter()
        .filter_map(bulk::other_columns)
        .for_each(|others| notice(format!("  {others} (see --column)")));
    for skipped in &summary.skipped {
        notice(format!("  {}", t::skipped(&phrase::number(skipped.count), &bulk::skip(skipped.reason))));
        let shown = if matches!(skipped.reason, Skip::Heading | Skip::NotCrawler) { 0 } else { SKIPPED_ROWS_SHOWN };
        skipped.rows.iter().take(shown).for_each(|(row, text)| notice(format!("    {row}: {text}")));
    }
}

fn read_file(name: &str, input: impl Read, options: &Options, visit: Visit) -> Result<Summary> {
    let mut failure = None;
    let outcome = robotsmith_bulk::read(input, options, &mut |record| {
        visit(record).map_err(|error| {
            failure = Some(error);
            Problem::Stopped
        })
    });
    match (failure, outcome) {
        (Some(error), _) => Err(error),
        (None, Err(problem)) => bail!(bulk::problem(name, &problem)),
        (None, Ok(summary)) => {
            describe(name, &summary);
            Ok(summary)
        }
    }
}

fn read_web(address: &str, common: &Common, options: &Options, visit: Visit) -> Result<u64> {
    let mut untested = 0;
    let fetcher = Fetcher::for_typed(address, common.allow_private);
    let (mut waiting, mut seen) = (VecDeque::from([address.to_owned()]), BTreeSet::from([address.to_owned()]));
    while let Some(address) = waiting.pop_front() {
        let summary = read_file(&address, &fetcher.file(&address, None)?[..], options, visit)?;
        untested += summary.untested();
        waiting.extend(summary.children.into_iter().filter(|child| seen.insert(child.clone())));
        ensure!(seen.len() <= MAX_SITEMAPS + 1, bulk::problem(&address, &Problem::TooManySitemaps));
    }
    Ok(untested)
}

fn read_all(common: &Common, robots: &Robots, typed: &[String], lists: &Lists, visit: Visit) -> Result<u64> {
    let mut untested = 0;
    let options =
        Options { site: robots.site.clone(), column: lists.column.clone(), agent: common.crawler().token.into_owned() };
    for url in typed {
        ensure!(!url.trim().is_empty(), "a URL argument is empty");
        visit(Record::new(url, Source::Listed))?;
    }
    for name in &lists.files {
        if is_web_address(name) {
            untested += read_web(name, common, &options, visit)?;
            continue;
        }
        let summary = read_file(name, open(name)?, &options, visit)?;
        untested += summary.untested();
        if !summary.children.is_empty() {
            notice("  This is a sitemap index. Give its URL to have its sitemaps fetched, or give them as files.");
        }
    }
    Ok(untested)
}

/// Calls `visit` for each URL in order, with a judge for each of the files. The first names the site, if any does.
///
/// Gives the number of rows that seem to hold a URL but were skipped.
pub fn for_each_url<const N: usize>(
    common: &Common,
    files: [&Robots; N],
    typed: &[String],
    lists: &Lists,
    mut visit: impl FnMut(&mut [Judge; N], Record) -> Result<()>,
) -> Result<u64> {
    let others =
        lists.origins.iter().map(|(origin, file)| Ok((origin, std::rc::Rc::new(Robots::load(file, common)?.document))));
    let others = others.collect::<Result<Vec<_>>>()?;
    let given = files.iter().find_map(|robots| robots.site.clone());
    let settle = |held: &[(String, Record)]| {
        let site = if lists.any_site {
            Site::Any
        } else {
            Source::choose_site(given.clone(), held.iter().map(|(url, record)| (&**url, record.source)))
        };
        if let Site::Guessed(origin) = &site {
            notice(t::site_guessed(origin));
        }
        files.map(|robots| {
            let mut judge = Judge::new(robots.document.clone().into(), common.crawler(), site.clone());
            others.iter().for_each(|(origin, document)| judge.add_origin((*origin).clone(), document.clone()));
            judge
        })
    };

    let (mut held, mut judges) = (Vec::new(), None);
    let mut take = |record: Option<Record>| {
        if let (Some(judges), Some(record)) = (&mut judges, record) {
            return visit(judges, record);
        }
        held.extend(record.map(|record| (record.url.to_owned(), Record { url: "", ..record })));
        if judges.is_none() && (record.is_none() || held.len() == GUESS_SAMPLE) {
            let judges = judges.insert(settle(&held));
            held.iter().try_for_each(|(url, record)| visit(judges, Record { url, ..*record }))?;
        }
        Ok(())
    };
    let untested = read_all(common, files[0], typed, lists, &mut |record| take(Some(record)))?;
    take(None).map(|()| untested)
}
