//! Ways to hand the work on: a link, a project file, and markup for a docs page.

use crate::components::{Button, Select};
use crate::parts::{Answered, Copyable};
use crate::services::{Answer, Bench, Dialog, Dialogs, Workers, browser};
use leptos::prelude::*;
use robotsmith_messages::{Language, t};
use robotsmith_project::Embed;
use robotsmith_workbench::site::Site;
use robotsmith_workbench::tester::Tester;
use robotsmith_worker::analysis::{Pack, Packed};
use std::sync::Arc;

#[component]
fn Way(#[prop(into)] hint: String, children: Children) -> impl IntoView {
    view! { <div class="area">{children()} <span class="hint fill">{hint}</span></div> }
}

#[component]
pub fn Share() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let worker = expect_context::<Workers>().analysis;
    let project = bench.of_site(Site::project);
    let packed = Answer::follow(worker, move || Some(Pack { base: browser::base(), project: project.get() }));
    let ways = move |packed: Arc<Packed>| {
        let link = match packed.link.clone() {
            Some(link) => view! {
                <p class="hint">{t::link_hint()} " " {packed.left_out_of_link.clone()}</p>
                <Copyable name=t::the_link() rows=3 text=link />
            }
            .into_any(),
            None => view! { <p class="notice">{t::link_too_long()}</p> }.into_any(),
        };
        view! {
            {link}
            <Way hint=format!("{} {}", t::project_file_hint(), packed.left_out_of_file.as_deref().unwrap_or_default())>
                <Button on_press=move || browser::download(
                    "project.robotsmith",
                    &packed.file,
                )>{t::project_file()}</Button>
            </Way>
        }
    };
    view! {
        <Answered answer=packed children=ways />
        <Way hint=t::embed_hint()>
            <Button on_press=move || dialogs.open(Dialog::Embed)>{t::embed()}</Button>
        </Way>
    }
}

#[component]
pub fn EmbedSnippets() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let (robots, tester) = bench.peek(|bench| (bench.site().editor.finished(), bench.site().editor.tester.clone()));
    let Tester { urls, agent, site, is_staging } = &tester;
    let (base, language) = (browser::base(), Language::current().tag());
    let embed = Embed { base: &base, robots: &robots, urls, agent, site, is_staging: *is_staging, language };
    if !embed.is_faithful() {
        return view! { <p class="notice">{t::embed_not_faithful()}</p> }.into_any();
    }
    let snippets = [embed.element(), embed.frame()];
    let form = RwSignal::new(0);
    view! {
        <div class="toolbar">
            <Select
                name=t::embed()
                options=vec![t::embed_script().to_owned(), t::embed_frame().to_owned()]
                chosen=form
                on_choose=move |position| form.set(position)
            />
        </div>
        <Copyable name=t::snippet() rows=7 text=Signal::derive(move || snippets[form.get()].clone()) />
        <iframe title=t::preview() src=embed.frame_url() />
    }
    .into_any()
}
