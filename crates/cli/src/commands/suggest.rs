//! `robotsmith suggest`

use crate::Finding;
use crate::arguments::{Common, Format, Lists, SuggestOptions};
use crate::input::{Loaded, Robots};
use crate::output::{Cell, Table, notice, print};
use anyhow::{Result, ensure};
use robotsmith_bulk::FileRole;
use robotsmith_messages::phrase::number;
use robotsmith_messages::t;
use robotsmith_suggest::{Plan, Urls, suggest};

fn list_left(urls: &Urls, sentence: fn(&dyn std::fmt::Display) -> String) {
    if urls.count == 0 {
        return;
    }
    notice(sentence(&number(urls.count)));
    for path in &urls.examples {
        notice(format!("  {path}"));
    }
    if urls.count > urls.examples.len() as u64 {
        notice(format!("  {}", t::more(&number(urls.count - urls.examples.len() as u64))));
    }
}

fn describe(plan: &Plan) {
    for suggestion in &plan.suggestions {
        let (mark, urls) = (if suggestion.is_chosen { 'x' } else { ' ' }, t::url_count(&number(suggestion.urls.count)));
        notice(format!("[{mark}] {} ({urls}). {}", suggestion.name, suggestion.reason));
        if !suggestion.is_chosen {
            notice(format!("      {}", suggestion.rules().join("  ")));
        }
    }
}

pub fn run(common: &Common, options: &SuggestOptions) -> Result<Finding> {
    let SuggestOptions { target, lists, keep, block } = options;

    let files = [&keep[..], block, &lists.files].concat();
    ensure!(!files.is_empty(), "give URLs with --urls, --keep or --block");
    let roles = [vec![FileRole::MustStayOpen; keep.len()], vec![FileRole::MustBeBlocked; block.len()]].concat();
    let mut robots = Robots::load(&target.robots, common)?;
    let Loaded { urls, judge, untested } = Loaded::all(common, &robots, &Lists { files, ..lists.clone() }, &roles)?;
    let set_aside = urls.set_aside(&judge);
    let plan = suggest(&robots.document, &common.crawler(), urls.pages(&judge), &[], |_| ());
    ensure!(!plan.is_file_full, t::no_room_for_rules());
    let result = plan.apply(&robots.document, &plan.chosen());

    let mut table = Table::new(common.format, &["rules", "reason", "urls", "chosen", "name", "examples"])?;
    for suggestion in &plan.suggestions {
        table.row(&[
            Cell::List(&suggestion.rules()),
            (&*suggestion.reason).into(),
            Cell::Number(Some(suggestion.urls.count as usize)),
            Cell::Flag(suggestion.is_chosen),
            (&*suggestion.name).into(),
            Cell::List(&suggestion.urls.examples),
        ])?;
    }
    let is_unmet = plan.left_open.count + plan.on_both_sides.count + set_aside.must_be_blocked > 0;
    let finding = table.finish(is_unmet)?;
    if common.format == Format::Text {
        describe(&plan);
    }
    if plan.suggestions.is_empty() {
        notice(t::nothing_to_change());
    } else {
        notice(plan.assurance());
    }
    list_left(&plan.on_both_sides, t::left_both);
    list_left(&plan.left_open, t::left_open);
    list_left(&plan.left_blocked, t::left_blocked);
    if set_aside.all > 0 {
        notice(t::flips_set_aside(&number(set_aside.all)));
    }
    // The skipped rows may be the very pages that matter, or URLs that were to be blocked.
    ensure!(untested == 0, "no file was written, since some URLs or sitemaps could not be read: {untested}");
    if target.write {
        robots.replace(result)?;
    } else if common.format == Format::Text {
        print(result.bytes())?;
    }
    Ok(finding)
}
