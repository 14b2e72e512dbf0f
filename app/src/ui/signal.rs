//! Leptos's signals and memos, compiled once for all types of value, which keeps the download small.

use leptos::prelude::{Get, GetUntracked, Memo, RwSignal, Set, Track, Update, UpdateUntracked};
use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;

type Shared = Arc<dyn Any + Send + Sync>;

fn typed<T: Any + Send + Sync>(value: Option<Shared>) -> Arc<T> {
    value.and_then(|value| value.downcast().ok()).expect("the signal's owner is alive")
}

/// A value that views and effects follow by reading it. Setting it after its owner has gone does nothing.
pub struct Signal<T>(RwSignal<Shared>, PhantomData<T>);

impl<T: Any + Send + Sync> Signal<T> {
    pub fn new(value: T) -> Self {
        Self(RwSignal::new(Arc::new(value)), PhantomData)
    }

    pub fn track(self) {
        self.0.track();
    }

    pub fn read(self) -> Arc<T> {
        typed(self.0.try_get())
    }

    pub fn read_untracked(self) -> Arc<T> {
        typed(self.0.try_get_untracked())
    }

    /// For a callback that may outlive its view.
    pub fn read_if_alive(self) -> Option<Arc<T>> {
        self.0.try_get_untracked()?.downcast().ok()
    }

    pub fn set(self, value: T) {
        self.0.set(Arc::new(value));
    }

    /// Sets it without waking what follows it.
    pub fn set_quietly(self, value: T) {
        #[inline(never)]
        fn set(signal: RwSignal<Shared>, value: Shared) {
            signal.try_update_untracked(|old| *old = value);
        }
        set(self.0, Arc::new(value));
    }

    /// Changes it in place. Nothing that was read from it may still be held.
    pub fn update(self, change: impl FnOnce(&mut T)) {
        #[inline(never)]
        fn update(signal: RwSignal<Shared>, change: &mut dyn FnMut(&mut dyn Any)) {
            signal.update(|value| change(Arc::get_mut(value).expect("no reader holds it")));
        }
        let mut change = Some(change);
        update(self.0, &mut |value| {
            change.take().zip(value.downcast_mut()).into_iter().for_each(|(change, value)| change(value));
        });
    }
}

impl<T: Any + Send + Sync + Clone> Signal<T> {
    pub fn get(self) -> T {
        T::clone(&self.read())
    }

    pub fn get_untracked(self) -> T {
        T::clone(&self.read_untracked())
    }
}

impl<T: Any + Send + Sync + Default> Default for Signal<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Clone for Signal<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Signal<T> {}

/// A value worked out from signals, and again once they have changed.
pub struct Derived<T>(Memo<Shared>, PhantomData<T>);

type Differs = fn(Option<&Shared>, Option<&Shared>) -> bool;

#[inline(never)]
fn memo(work: Box<dyn Fn() -> Shared + Send + Sync>, differs: Differs) -> Memo<Shared> {
    Memo::new_with_compare(move |_| work(), differs)
}

impl<T: Any + Send + Sync> Derived<T> {
    pub fn new(work: impl Fn() -> T + Send + Sync + 'static) -> Self {
        Self(memo(Box::new(move || Arc::new(work())), |_, _| true), PhantomData)
    }

    /// One that wakes its followers only when its value differs.
    pub fn distinct(work: impl Fn() -> T + Send + Sync + 'static) -> Self
    where
        T: PartialEq,
    {
        let differs: Differs =
            |old, new| old.and_then(|old| old.downcast_ref::<T>()) != new.and_then(|new| new.downcast_ref());
        Self(memo(Box::new(move || Arc::new(work())), differs), PhantomData)
    }

    pub fn get(self) -> Arc<T> {
        typed(self.0.try_get())
    }

    pub fn get_untracked(self) -> Arc<T> {
        typed(self.0.try_get_untracked())
    }
}

impl<T> Clone for Derived<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Derived<T> {}
