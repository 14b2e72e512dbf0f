//! A document's rule lists, each merged and searched for idle rules once, however many questions need it.

use crate::effect::{IdleLines, idle_lines};
use crate::prover::{Answer, Prover};
use crate::reader::{Readings, charge_for};
use robotsmith_matcher::{Dialect, Document, RuleSet, Selection};
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    dialect: Dialect,
    groups: Vec<Range<usize>>,
}

struct List {
    rules: Rc<RuleSet>,
    idle: OnceCell<Rc<IdleLines>>,
}

pub(crate) struct RuleLists<'a> {
    pub document: &'a Document,
    pub readings: Readings<'a>,
    known: RefCell<HashMap<Key, Rc<List>>>,
}

impl<'a> RuleLists<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        Self { document, readings: Readings::new(document), known: RefCell::default() }
    }

    fn list(&self, dialect: Dialect, selection: &Selection) -> Rc<List> {
        let read = || {
            let rules = self.readings.groups(dialect).rules(selection);
            Rc::new(List { rules: rules.into(), idle: OnceCell::new() })
        };
        self.known.borrow_mut().entry(Key { dialect, groups: selection.groups.clone() }).or_insert_with(read).clone()
    }

    /// The rules of some groups in a dialect, charged to the budget.
    pub(crate) fn rules(&self, prover: &Prover, dialect: Dialect, selection: &Selection) -> Answer<Rc<RuleSet>> {
        charge_for(prover, selection)?;
        Ok(self.rules_uncharged(dialect, selection))
    }

    /// The same without a charge, for a check that reads only a few more lists than there are readers.
    pub(crate) fn rules_uncharged(&self, dialect: Dialect, selection: &Selection) -> Rc<RuleSet> {
        self.list(dialect, selection).rules.clone()
    }

    pub(crate) fn idle_lines(&self, prover: &Prover, dialect: Dialect, selection: &Selection) -> Rc<IdleLines> {
        let list = self.list(dialect, selection);
        let idle = list.idle.get().cloned().unwrap_or_else(|| idle_lines(prover, self.document, &list.rules).into());
        // The next to ask may have more of its budget left.
        if idle.undecided.is_empty() {
            let _ = list.idle.set(idle.clone());
        }
        idle
    }
}
