//! The dialogs of the Sites page.

use crate::components::{Button, Look, TextArea, TextField};
use crate::parts::PasteForm;
use crate::services::{Bench, Dialogs, check_sites};
use leptos::prelude::*;
use robotsmith_matcher::Origin;
use robotsmith_messages::t;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::site::SiteId;

#[component]
pub fn AddSites() -> impl IntoView {
    let bench = expect_context::<Bench>();
    let dialogs = expect_context::<Dialogs>();
    let (list, client, problem) = (RwSignal::new(String::new()), RwSignal::new(String::new()), RwSignal::new(None));
    let add = move || match bench.act(|bench| bench.add_hosts(&list.get_untracked(), &client.get_untracked())) {
        Ok(ids) => {
            dialogs.close();
            check_sites(bench, &ids);
        }
        Err(why) => problem.set(Some(why)),
    };
    view! {
        <p class="hint">{t::hosts_hint()}</p>
        <TextArea
            name=t::hosts()
            placeholder="www.example.com\nstaging.example.com staging"
            rows=8
            value=list
            on_input=move |text| list.set(text)
        />
        <div role="alert">{move || problem.get().map(|why| view! { <p class="notice bad">{why}</p> })}</div>
        <div class="toolbar">
            <TextField
                class="fill"
                name=t::client()
                placeholder=t::client()
                value=client
                on_input=move |text| client.set(text)
            />
            <Button look=Look::Primary disabled=Signal::derive(move || list.read().trim().is_empty()) on_press=add>
                {t::add()}
            </Button>
        </div>
    }
}

#[component]
pub fn PasteLiveFile(site: SiteId, host: Origin) -> impl IntoView {
    let address = format!("{host}/robots.txt");
    view! {
        <p>
            {t::way_paste()} " " <a href=address.clone() target="_blank" rel="noopener">
                {address.clone()}
            </a>
        </p>
        <PasteForm door=Door::Seen(site) />
    }
}
