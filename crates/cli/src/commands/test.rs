//! `robotsmith test`

use crate::Finding;
use crate::arguments::{Common, Expected, Lists};
use crate::input::{Robots, Tested, for_each_url};
use crate::output::{Cell, Table, notice};
use anyhow::{Result, ensure};
use core::fmt::NumBuffer;
use robotsmith_bulk::{Flag, Migration, Outcome, Source};
use robotsmith_matcher::Url;
use robotsmith_messages::{bulk, phrase};

/// Fills the verdict's column, which `{:11}` would do several times more slowly.
const PADDING: &str = "           ";

pub fn run(common: &Common, robots: &str, urls: &[String], lists: &Lists, expect: Option<Expected>) -> Result<Finding> {
    ensure!(!urls.is_empty() || !lists.files.is_empty(), "give URLs to test, or --urls FILE");
    let robots = Robots::load(robots, common)?;
    let crawler = common.crawler();
    if let Some(caveat) = phrase::caveat(&crawler) {
        notice(format!("{}: {caveat}", crawler.token));
    }
    let mut table = Table::new(common.format, &["url", "verdict", "line", "uncertain", "agent", "path", "flag"])?;
    let (mut counts, mut text) = ([0u64; 3], String::new());
    let mut migration = Migration::default();
    let Tested { untested, .. } = for_each_url(common, [&robots], urls, lists, |[judge], record| {
        let url = Url::prepare(record.url);
        let verdict = judge.verdict(&url, record.source);
        let (outcome, line, crawler) =
            (Outcome::of(verdict), verdict.and_then(|verdict| verdict.line), judge.crawler(record.source));
        let doubt = verdict.and_then(|verdict| verdict.doubt).map(|doubt| phrase::doubt(doubt, crawler));
        let flag = Flag::of(outcome, record.source, &url.path, record.status, record.noindex);
        counts[outcome as usize] += 1;
        migration.count(record.source, outcome);
        if !table.is_text() {
            let (doubt, flag) = (Cell::Text(doubt.as_deref()), Cell::Text(flag.map(Flag::name)));
            return Ok(table.row(&[
                record.url.into(),
                outcome.name().into(),
                Cell::Number(line),
                doubt,
                (&*crawler.token).into(),
                url.path.as_str().into(),
                flag,
            ])?);
        }
        text.clear();
        text.extend([outcome.name(), &PADDING[outcome.name().len()..], record.url]);
        if let Some(line) = line {
            text.extend(["  line ", line.format_into(&mut NumBuffer::new())]);
        }
        if url.typed_path != url.path.as_str() && !url.typed_path.is_empty() {
            text.extend(["  requested as ", url.path.as_str()]);
        }
        if matches!(record.source, Source::Hit(Some(_)) | Source::Image | Source::Video) {
            text.extend(["  for ", &crawler.token]);
        }
        if let Some(flag) = flag {
            text.extend(["  [", bulk::flag(flag).title, "]"]);
        }
        if let Some(doubt) = doubt {
            text.extend(["  uncertain: ", &doubt]);
        }
        Ok(table.line(&text)?)
    })?;

    let [blocked, allowed, other] = counts;
    ensure!(allowed + blocked + other > 0, "every row was skipped, so nothing was tested");
    let unexpected = expect.map_or(0, |expected| other + if expected == Expected::Allow { blocked } else { allowed });
    let finding = table.finish(unexpected > 0)?;
    if !lists.files.is_empty() || unexpected > 0 {
        notice(format!("{allowed} allowed, {blocked} blocked, {other} on other sites"));
    }
    if let Some(sentence) = bulk::migration(&migration, untested) {
        notice(sentence);
    }
    ensure!(
        expect.is_none() || unexpected > 0 || untested == 0,
        "--expect cannot pass, since some URLs or sitemaps were not tested: {untested}"
    );
    Ok(finding)
}
