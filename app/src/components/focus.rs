//! A browser drops the focus when its element is moved or removed. This puts it back, or on a control nearby.

use super::dom::{closest, find, focus_in_place, is_focus_lost};
use leptos::prelude::*;
use leptos::{ev, html};
use leptos_use_element::{UseMutationObserverOptions, use_mutation_observer_with_options};
use leptos_use_event_listener::use_event_listener;
use web_sys::{HtmlElement, MutationRecord};

/// Where to look for a control nearby, from the nearest outwards.
const AREAS: [&str; 4] = [".card, .builder", "dialog, .columns, .page", "main", "#app"];

/// Never a grip, where an arrow key would move something.
const CONTROLS: &str = "button:not(.grip, [aria-disabled=true], .jumps *), input:not(.site)";

#[derive(Clone)]
struct Focused {
    element: HtmlElement,
    areas: Vec<HtmlElement>,
}

fn was_taken_out(element: &HtmlElement, records: &[MutationRecord]) -> bool {
    records.iter().map(MutationRecord::removed_nodes).any(|nodes| {
        (0..nodes.length()).filter_map(|position| nodes.item(position)).any(|node| node.contains(Some(element)))
    })
}

pub fn keep_focus_within(root: NodeRef<html::Div>) {
    let focused = StoredValue::new_local(None::<Focused>);
    let _ = use_event_listener(root, ev::focusin, move |event| {
        let element = event_target::<HtmlElement>(&event);
        let areas = AREAS.iter().filter_map(|area| closest(&element, area)).collect();
        focused.try_set_value(Some(Focused { element, areas }));
    });
    let restore = move |records: Vec<MutationRecord>, _| {
        let Some(Focused { element, areas }) = focused.try_get_value().flatten() else { return };

        if !is_focus_lost() || !was_taken_out(&element, &records) {
            return;
        }
        let nearby = || areas.iter().filter(|area| area.is_connected()).find_map(|area| find(area, CONTROLS));
        if let Some(control) = Some(element).filter(|element| element.is_connected()).or_else(nearby) {
            focus_in_place(&control);
        }
    };
    use_mutation_observer_with_options(
        root,
        restore,
        UseMutationObserverOptions::default().child_list(true).subtree(true),
    );
}
