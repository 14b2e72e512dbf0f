//! What the draft changes, shown before it is downloaded.

use crate::components::{Button, Look};
use crate::parts::{
    Analysis, Answered, BrokenGuards, BrokenPins, ChangeCost, CostNotice, FilePair, Headline, TextChanges,
    VerdictChanges, bytes_of,
};
use crate::services::{Answer, Bench, Dialogs, Workers, browser};
use leptos::prelude::*;
use robotsmith_messages::t;
use robotsmith_workbench::Workbench;
use robotsmith_workbench::site::Site;
use robotsmith_worker::analysis::{Compare, Subject};

const AREAS_LISTED: usize = 12;

#[component]
pub fn DownloadReview() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let analysis = expect_context::<Analysis>();
    let differs = bench.of_site(Site::differs_from_old_file);
    let old_file = bench.of_site(|site| site.old_file.clone());
    let finished = bench.of_site(|site| site.editor.finished());
    let changes = Answer::follow(expect_context::<Workers>().analysis, move || {
        let new = Subject { robots: bytes_of(&finished.read()), ..analysis.subject() };
        Some(Compare { old: bytes_of(&old_file.get()?.document), new })
    });
    let files = Memo::new(move |_| {
        Some(FilePair { old: old_file.get().map_or_default(|old| old.document), new: finished.get() })
    });
    let change = ChangeCost::follow(files.into());
    let download = move || {
        dialogs.close();
        browser::download("robots.txt", &bench.act(Workbench::download));
    };
    view! {
        <CostNotice change names_pins=false />
        <BrokenPins />
        <BrokenGuards />
        <Show when=move || differs.get()>
            <Answered answer=changes let(changes)>
                <Headline changes=changes.clone() />
                <VerdictChanges changes=(*changes).clone() listed=AREAS_LISTED />
                <TextChanges changes=(*changes).clone() />
            </Answered>
        </Show>
        <div class="toolbar end bottom">
            <Button on_press=move || dialogs.close()>{t::cancel()}</Button>
            <Button look=Look::Primary disabled=Memo::new(move |_| change.is_due()) on_press=download>
                {t::download()}
            </Button>
        </div>
    }
}
