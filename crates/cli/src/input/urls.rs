//! URLs from the arguments and from files, streamed, once the site that they belong to is settled.

use super::batch::Batch;
use super::{Robots, is_web_address, open};
use crate::arguments::{Common, Lists};
use crate::net::fetcher::Fetcher;
use crate::output::notice;
use anyhow::{Result, anyhow, ensure};
use robotsmith_bulk::{FileRole, Format, Judge, Options, Problem, Record, Role, Skip, Source, Summary};
use robotsmith_matcher::{GUESS_SAMPLE, Site, Url};
use robotsmith_messages::{bulk, phrase, t};
use std::collections::{BTreeSet, VecDeque};
use std::io::Read;
use std::rc::Rc;
use std::sync::mpsc::sync_channel;
use std::thread;

/// Sitemaps followed from one address.
const MAX_SITEMAPS: usize = 50_000;
const SKIPPED_ROWS_SHOWN: usize = 5;
/// How far reading may run ahead of judging.
const BATCHES_AHEAD: usize = 8;

type Visit<'a> = &'a mut dyn FnMut(Record) -> Result<()>;

fn describe(name: &str, summary: &Summary) {
    let mut parts = vec![bulk::summary(summary)];
    if let Some(columns) = &summary.columns {
        for (role, column) in columns.roles() {
            let column = column.map_or(t::no_column().into(), |column| format!("“{}”", columns.names[column]));
            parts.push(format!("{}: {column}", bulk::role(role)));
        }
        parts.extend(columns.weight.map(|weight| t::weighted_by(&columns.names[weight])));
    }
    notice(format!("{name}: {}", parts.join(", ")));
    if let Some(others) = summary.columns.as_ref().and_then(bulk::other_columns) {
        notice(format!("  {others} (see --column)"));
    }
    if summary.lacks_agents {
        notice(format!("  {}", t::lacks_agents()));
    }
    for skipped in &summary.skipped {
        notice(format!("  {}", t::skipped(&phrase::number(skipped.count), &bulk::skip(skipped.reason))));
        let shown = if matches!(skipped.reason, Skip::Heading | Skip::NotCrawler) { 0 } else { SKIPPED_ROWS_SHOWN };
        for (row, text) in skipped.rows.iter().take(shown) {
            notice(format!("    {row}: {text}"));
        }
    }
}

/// Fails if `visit` does. The inner result says whether the file could be read.
fn read_file(name: &str, input: impl Read, options: &Options, visit: Visit) -> Result<Result<Summary>> {
    let mut failure = None;
    let outcome = robotsmith_bulk::read(input, &Options { name: name.into(), ..options.clone() }, &mut |record| {
        visit(record).map_err(|error| {
            failure = Some(error);
            Problem::Stopped
        })
    });
    let summary = outcome.inspect(|summary| describe(name, summary));
    if let Some(error) = failure {
        return Err(error);
    }
    Ok(summary.map_err(|problem| anyhow!(bulk::problem(name, &problem))))
}

/// Reads a file and the sitemaps that it lists. One of those that fails is named, and counts as untested.
fn read_web(first: &str, common: &Common, options: &Options, visit: Visit) -> Result<u64> {
    let mut untested = 0;
    let fetcher = Fetcher::for_typed(first, common.allow_private);
    let (mut waiting, mut seen) = (VecDeque::from([first.to_owned()]), BTreeSet::from([first.to_owned()]));
    while let Some(address) = waiting.pop_front() {
        let outcome = match fetcher.file(&address, None) {
            Ok(response) => read_file(&address, &response.body[..], options, visit)?,
            Err(error) => Err(error),
        };
        match outcome {
            Ok(summary) => {
                untested += summary.untested();
                waiting.extend(summary.children.into_iter().filter(|child| seen.insert(child.clone())));
            }
            Err(error) if address == first => return Err(error),
            Err(error) => {
                notice(format!("{error:#}"));
                untested += 1;
            }
        }
        ensure!(seen.len() <= MAX_SITEMAPS + 1, bulk::problem(&address, &Problem::TooManySitemaps));
    }
    Ok(untested)
}

fn read_all(
    common: &Common,
    robots: &Robots,
    typed: &[String],
    lists: &Lists,
    likely_roles: &mut Vec<FileRole>,
    visit: Visit,
) -> Result<u64> {
    let options = Options {
        site: robots.site.clone(),
        columns: lists.column.clone().map(|name| (Role::Url, name)).into_iter().chain(lists.fields.clone()).collect(),
        agent: common.crawler().token.into_owned(),
        ..Options::default()
    };
    for url in typed {
        ensure!(!url.trim().is_empty(), "a URL argument is empty");
        ensure!(
            !Url::prepare(url).is_host_or_file(),
            "{url} could be a host or a file; write https://{url}/ or /{url}"
        );
        visit(Record::new(url, Source::Listed))?;
    }
    let (mut untested, mut children, mut sitemaps_read) = (0, 0, 0);
    for (name, file) in lists.files.iter().zip(1..=u16::MAX) {
        let visit: Visit = &mut |record| visit(Record { file, ..record });
        if is_web_address(name) {
            untested += read_web(name, common, &options, visit)?;
            likely_roles.push(FileRole::Site);
            continue;
        }
        let summary = read_file(name, open(name)?, &options, visit)??;
        likely_roles.push(summary.likely_role(name));
        untested += summary.untested();
        children += summary.children.len() as u64;
        if !summary.children.is_empty() {
            notice("  This is a sitemap index. Give its URL to have its sitemaps fetched, or give them as files.");
        } else if summary.format == Format::Sitemap {
            sitemaps_read += 1;
        }
    }
    Ok(untested + children.saturating_sub(sitemaps_read))
}

pub struct Tested<const N: usize> {
    pub judges: [Judge; N],
    /// The rows that seem to hold a URL but were skipped, and the sitemaps that were not read.
    pub untested: u64,
    /// For each file, the role that the page would start it with.
    pub likely_roles: Vec<FileRole>,
}

/// Calls `visit` for each URL in order, with a judge for each of the files. The first names the site, if any does.
pub fn for_each_url<const N: usize>(
    common: &Common,
    files: [&Robots; N],
    typed: &[String],
    lists: &Lists,
    mut visit: impl FnMut(&mut [Judge; N], Record) -> Result<()>,
) -> Result<Tested<N>> {
    ensure!(
        !lists.files.is_empty() || (lists.column.is_none() && lists.fields.is_empty()),
        "--column and --field need a file from --urls"
    );
    let mut others = Vec::new();
    for (origin, file) in &lists.origins {
        others.push((origin.clone(), Rc::new(Robots::load_or_open(file, common)?)));
    }
    let given = files.iter().find_map(|robots| robots.site.clone());
    let judges_for = |sample: &Batch| {
        let signs = sample.records().map(|record| record.sign_of_site());
        let site = if lists.any_site { Site::Any } else { Source::choose_site(given.clone(), signs) };
        if let Site::Guessed(origin) = &site {
            notice(t::site_guessed(origin));
        }
        files.map(|robots| {
            let document = Rc::new(robots.document.clone());
            let mut judge = Judge::new(document.clone(), common.crawler(), site.clone());
            // A file that was reached through a redirect speaks for both hosts.
            let aliases =
                files.iter().filter_map(|file| file.redirected_from.clone()).map(|origin| (origin, document.clone()));
            for (origin, document) in others.iter().cloned().chain(aliases) {
                judge.add_origin(origin, document);
            }
            judge
        })
    };

    thread::scope(|scope| {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let reader = scope.spawn(move || {
            let (mut batch, mut likely_roles) = (Batch::default(), Vec::new());
            let untested = read_all(common, files[0], typed, lists, &mut likely_roles, &mut |record| {
                batch.push(record);
                // The first batch is the sample that the site is guessed from.
                if batch.len() == GUESS_SAMPLE {
                    sender.send(std::mem::take(&mut batch))?;
                }
                Ok(())
            });
            // The URLs that came before a fault in a file still get their verdicts.
            if untested.is_ok() || batch.len() > 0 {
                sender.send(batch)?;
            }
            anyhow::Ok((untested?, likely_roles))
        });
        let mut judges = None;
        for batch in batches {
            let judges = judges.get_or_insert_with(|| judges_for(&batch));
            for record in batch.records() {
                visit(judges, record)?;
            }
        }
        let (untested, likely_roles) = reader.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(Tested { judges: judges.expect("a reader that succeeds sends a last batch"), untested, likely_roles })
    })
}
