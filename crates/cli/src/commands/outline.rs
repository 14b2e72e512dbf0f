//! `robotsmith outline`

use crate::Finding;
use crate::arguments::Common;
use crate::input::Robots;
use crate::output::{Cell, Table};
use anyhow::Result;
use robotsmith_analysis::{Prover, grid, tree};
use robotsmith_messages::{OutlineRow, outline_rows, overview};

fn print(table: &mut Table, rows: &[OutlineRow], depth: usize) -> std::io::Result<()> {
    for row in rows {
        table.line(format!("{}{}", "  ".repeat(depth), row.label))?;
        table.row(&[Cell::Number(Some(depth)), (&*row.label).into(), Cell::Numbers(&row.lines)])?;
        if !row.is_folded {
            print(table, &row.children, depth + 1)?;
        }
    }
    Ok(())
}

pub fn run(common: &Common, robots: &str) -> Result<Finding> {
    let document = Robots::load(robots, common)?.document;
    let mut table = Table::new(common.format, &["depth", "label", "lines"])?;
    for tile in overview(&grid(&Prover::new(), &document, &[])) {
        table.line(format!("{}: {}. {}", tile.subject, tile.state, tile.detail))?;
    }
    table.line("")?;
    print(&mut table, &outline_rows(tree(&document, &common.crawler())), 0)?;
    table.finish(false)
}
