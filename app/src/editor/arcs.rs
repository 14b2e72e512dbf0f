//! Curves in the margin that join the two rows of a conflict.

use super::layout::{Item, Kind};
use super::state::Editor;
use crate::ui::*;
use robotsmith_analysis::Overlap;

/// With more than this, only the open row's are drawn.
const MOST: usize = 8;

pub fn arcs(editor: Editor, shown: Derived<Vec<Item>>, list: Handle) -> View {
    let drawn = Signal::new(Vec::<(i32, i32, bool)>::new());
    let draw = move || {
        let (annotations, opened) = (editor.annotations.read(), editor.opened.get());
        let mut pairs = Vec::new();
        for item in shown.get().iter().filter(|item| item.kind == Kind::Line) {
            for conflict in annotations.marks.get(item.id).iter().flat_map(|marks| &marks.conflicts) {
                let [winner, loser] = [conflict.winner, conflict.loser].map(|line| annotations.file.ids.of(line));
                let is_news = winner == item.id && (conflict.surprising || conflict.overlap == Overlap::Exception);
                pairs.extend((is_news || item.id == opened).then_some((winner, loser, conflict.surprising)));
            }
        }
        if pairs.len() > MOST {
            pairs.retain(|(winner, loser, _)| [*winner, *loser].contains(&opened));
        }
        let Some(list) = list.get() else { return };
        after_redraw(move || {
            let top = |id: u32| find(&list, &format!("[data-id='{id}']")).map(|row| row.offset_top());
            let measure = |&(a, b, loud)| top(a).zip(top(b)).map(|(a, b)| (a.min(b), (a - b).abs(), loud));
            drawn.set(pairs.iter().filter_map(measure).collect());
        });
    };
    effect(draw);
    leptos::prelude::StoredValue::new_local(listen(&window(), "resize", Box::new(move |_| untrack(draw))));
    let arc = |(top, height, loud): (i32, i32, bool)| {
        tag("div")
            .class(if loud { "arc loud" } else { "arc" })
            .style("top", format!("{top}px"))
            .style("height", format!("{height}px"))
            .empty()
    };
    live(move || all(drawn.get().into_iter().map(arc)))
}
