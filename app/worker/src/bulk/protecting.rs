//! Questions about the URLs that matter: what a change costs them, and which rules would spare them.

use super::{Evaluate, FindFlips, Session};
use crate::Bytes;
use robotsmith_bulk::Page;
use robotsmith_matcher::{Crawler, Document, SEARCH_ENGINES};
use robotsmith_project::{Pin, write_pins};
use robotsmith_suggest::{Cost, Guards, Plan, spare, suggest};
use serde::{Deserialize, Serialize};

impl Evaluate {
    fn document(&self) -> Document {
        Document::parse(&self.robots[..])
    }

    fn marked_pages(self, session: &mut Session) -> Vec<Page<'_>> {
        let judge = self.judge(session);
        session.urls.marked_pages(&judge)
    }

    fn pages(self, session: &mut Session) -> Vec<Page<'_>> {
        let judge = self.judge(session);
        session.urls.pages(&judge)
    }
}

#[derive(Serialize, Deserialize)]
pub struct CheckGuards(pub Evaluate);

impl CheckGuards {
    pub(super) fn answer(self, session: &mut Session) -> Guards {
        Guards::of(&self.0.document(), &self.0.marked_pages(session))
    }
}

#[derive(Serialize, Deserialize)]
pub struct FindCost(pub FindFlips);

impl FindCost {
    pub(super) fn answer(self, session: &mut Session) -> Cost {
        let FindFlips { old, new } = self.0;
        Cost::of(&Document::parse(old.into_vec()), &new.document(), &new.marked_pages(session))
    }
}

/// The new file with exceptions for the protected URLs that it would block.
#[derive(Serialize, Deserialize)]
pub struct Spare(pub FindFlips, pub Vec<Pin>);

impl Spare {
    pub(super) fn answer(self, session: &mut Session) -> Option<Bytes> {
        let Self(FindFlips { old, new }, pins) = self;
        spare(&Document::parse(old.into_vec()), &new.document(), new.pages(session), &pins)
            .map(|file| file.bytes().to_vec().into())
    }
}

#[derive(Serialize, Deserialize)]
pub struct Suggest(pub Evaluate, pub Vec<Pin>);

impl Suggest {
    pub(super) fn answer(self, session: &mut Session) -> Plan {
        let Self(question, pins) = self;
        let progress = |done: f64| crate::post(&done.into());
        progress(0.0);
        suggest(&question.document(), &Crawler::named(&question.agent), question.pages(session), &pins, progress)
    }
}

/// A pin file with these pins, and one for each URL that has a role.
#[derive(Serialize, Deserialize)]
pub struct ExportPins(pub Evaluate, pub Vec<Pin>);

impl ExportPins {
    pub(super) fn answer(self, session: &mut Session) -> String {
        let Self(question, mut pins) = self;
        let has_role = |page: &&Page| page.must_stay_open || (page.must_be_blocked && !page.is_protected());
        let pin = |page: &Page| Pin {
            allow: page.must_stay_open,
            path: page.path.into(),
            agent: if page.is_image { "Googlebot-Image" } else { SEARCH_ENGINES[0] }.into(),
        };
        pins.extend(question.marked_pages(session).iter().filter(has_role).map(pin));
        write_pins(&pins)
    }
}
