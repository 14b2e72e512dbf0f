//! Results as CSV, which a spreadsheet takes as text.

use crate::collection::Collection;
use crate::judge::Flag;
use crate::results::{Judged, Results};
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// The text is handed over in pieces of about this size.
const PIECE_BYTES: usize = 1 << 20;

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// Whether a cell can be written as it is. Nearly all can, so this looks at every byte without a branch, which is fast.
fn is_plain(cell: &str) -> bool {
    let is_safe = |byte: u8| (byte > b' ') & (byte < 0x7F) & (byte != b',') & (byte != b';') & (byte != b'"');
    !cell.starts_with(FORMULA_STARTS) && cell.bytes().fold(true, |plain, byte| plain & is_safe(byte))
}

fn push_cell(csv: &mut String, cell: &str) {
    if is_plain(cell) {
        csv.push_str(cell);
        return;
    }
    // Printed to a terminal, a control character could steer it.
    let mut text = cell.replace(|c: char| c.is_control() && c != '\t' && c != '\n', "\u{FFFD}");
    // A spreadsheet would run it as a formula.
    if text.trim_start().starts_with(FORMULA_STARTS) || text.starts_with('\t') {
        text.insert(0, '\'');
    }
    // Excel splits on a semicolon in many locales.
    if text.contains([',', ';', '"', '\t', '\n']) {
        csv.extend(["\"", &text.replace('"', "\"\""), "\""]);
    } else {
        csv.push_str(&text);
    }
}

/// Appends a row.
pub fn push_row(csv: &mut String, cells: &[&str]) {
    for (position, cell) in cells.iter().enumerate() {
        if position > 0 {
            csv.push(',');
        }
        push_cell(csv, cell);
    }
    csv.push('\n');
}

/// Writes the three cells of a verdict, and remembers them, since a million URLs share a few rules.
struct VerdictCells<'a> {
    results: &'a Results,
    by_file_and_line: FxHashMap<(Option<u16>, Option<usize>), String>,
}

impl VerdictCells<'_> {
    fn push(&mut self, csv: &mut String, judged: Judged) {
        let line_and_rule = self.by_file_and_line.entry((judged.file, judged.line())).or_insert_with(|| {
            let Some((file, number)) = judged.file.zip(judged.line()) else { return ",".into() };
            let (line, mut cells) = (self.results.documents[usize::from(file)].line(number), format!("{number},"));
            push_cell(&mut cells, &line.field().line(&line.value_text()));
            cells
        });
        csv.extend([",", judged.outcome.name(), ",", line_and_rule]);
    }
}

impl Results {
    // A browser optimises a function only between calls, so the work for one URL must not be inlined into the loop.
    #[inline(never)]
    fn push_url_row(&self, csv: &mut String, urls: &Collection, position: usize, sides: &mut [VerdictCells]) {
        let (judged, entry) = (self.judged[position], &urls.entries[position]);
        let start = csv.len();
        csv.extend([urls.authority(position), urls.path_text(position)]);
        if !is_plain(&csv[start..]) {
            let url = csv.split_off(start);
            push_cell(csv, &url);
        }
        for side in sides {
            side.push(csv, side.results.judged[position]);
        }
        csv.push_str(if judged.uncertain { ",yes," } else { ",," });
        push_cell(csv, self.agent(entry.source));
        for figure in [entry.weight(), entry.status().map(f32::from)] {
            csv.push(',');
            if let Some(figure) = figure {
                let _ = write!(csv, "{figure}");
            }
        }
        csv.extend([",", judged.flag.map_or("", Flag::name), "\n"]);
    }

    /// Writes the rows at these positions piece by piece, with the earlier verdicts too if they are given.
    pub fn csv(&self, urls: &Collection, positions: &[u32], before: Option<&Self>, mut write: impl FnMut(&str)) {
        let side = |results| VerdictCells { results, by_file_and_line: FxHashMap::default() };
        let mut sides: Vec<VerdictCells> = [self].into_iter().chain(before).map(side).collect();
        let verdicts = ["verdict", "line", "rule", "old verdict", "old line", "old rule"];
        let mut csv = String::from('\u{FEFF}');
        push_row(
            &mut csv,
            &[&["url"], &verdicts[..3 * sides.len()], &["uncertain", "agent", "weight", "status", "flag"]].concat(),
        );
        for position in positions.iter().map(|&position| position as usize) {
            self.push_url_row(&mut csv, urls, position, &mut sides);
            if csv.len() > PIECE_BYTES {
                write(&csv);
                csv.clear();
            }
        }
        write(&csv);
    }
}
