//! The alarm for pins that the draft breaks.

use super::TestLink;
use crate::editor::EditorHandle;
use crate::services::Bench;
use leptos::prelude::*;
use robotsmith_messages::{phrase, t};
use robotsmith_project::PinCheck;
use robotsmith_workbench::pins;

const MOST_SHOWN: usize = 3;

pub fn use_broken_pins() -> Memo<Vec<PinCheck>> {
    let editor = expect_context::<EditorHandle>();
    let pins = expect_context::<Bench>().of_site(|site| site.pins.clone());
    Memo::new(move |_| pins::broken(&editor.file.read().document, &pins.read()))
}

#[component]
pub fn BrokenPins() -> impl IntoView {
    let broken = use_broken_pins();
    let sentence = |check: PinCheck| {
        let (fault, pin) = (phrase::broken_pin(&check), check.pin);
        view! {
            <p>
                <span class="title">"✕ " {t::pin_broken()}</span>
                " "
                <TestLink path=pin.path.clone() agents=vec![pin.agent.clone()] />
                " "
                {fault}
            </p>
        }
    };
    let unlisted = move || broken.read().len().checked_sub(MOST_SHOWN).filter(|&count| count > 0);
    view! {
        <Show when=move || !broken.read().is_empty()>
            <div class="notice bad">
                {move || broken.get().into_iter().take(MOST_SHOWN).map(sentence).collect_view()}
                {move || unlisted().map(|count| view! { <p>{t::more(&count)}</p> })}
            </div>
        </Show>
    }
}
