//! The workbench as a signal.

use crate::clock::now;
use leptos::prelude::*;
use robotsmith_workbench::Workbench;
use robotsmith_workbench::editor::Editor;
use robotsmith_workbench::saving;
use robotsmith_workbench::site::{Site, SiteId};
use std::ops::Deref;

/// Holds the workbench for reading, and shows one site's editor.
struct EditorOf<Guard> {
    bench: Guard,
    id: SiteId,
}

impl<Guard: Deref<Target = Workbench>> Deref for EditorOf<Guard> {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.bench.site_or_open(self.id).editor
    }
}

#[derive(Clone, Copy)]
pub struct Bench(RwSignal<Workbench>);

impl Bench {
    pub fn new() -> Self {
        let tab = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        Self(RwSignal::new(Workbench::new(tab, now())))
    }

    /// Changes the workbench, and wakes whatever reads it.
    pub fn act<T>(self, change: impl FnOnce(&mut Workbench) -> T) -> T {
        let time = now();
        let mut bench = self.0.write();
        bench.set_time(time);
        change(&mut bench)
    }

    /// Reads the workbench, and follows every change to it.
    pub fn with<T>(self, read: impl FnOnce(&Workbench) -> T) -> T {
        self.0.with(read)
    }

    /// Reads the workbench once.
    pub fn peek<T>(self, read: impl FnOnce(&Workbench) -> T) -> T {
        self.0.with_untracked(read)
    }

    /// A part of the workbench, which wakes its readers only when it changes.
    pub fn select<T: PartialEq + Send + Sync + 'static>(self, read: fn(&Workbench) -> T) -> Memo<T> {
        Memo::new(move |_| self.0.with(read))
    }

    /// As [`Bench::select`], for a part of the open site.
    pub fn of_site<T: PartialEq + Send + Sync + 'static>(self, read: fn(&Site) -> T) -> Memo<T> {
        Memo::new(move |_| read(self.0.read().site()))
    }

    /// A site's editor. A view that keeps to its own site has nothing to redo when another opens, just before it goes.
    pub fn editor(self, id: SiteId) -> impl Deref<Target = Editor> {
        EditorOf { bench: self.0.read(), id }
    }

    /// Takes the next write. That changes nothing on the screen, so the views are spared a check after every key.
    pub fn next_write(self) -> Option<saving::Write> {
        let mut bench = self.0.write();
        bench.set_time(now());
        let write = bench.next_write();
        if write.is_some() {
            bench.untrack();
        }
        write
    }
}
