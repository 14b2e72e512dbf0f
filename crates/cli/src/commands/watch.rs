//! `robotsmith watch`

use crate::Finding;
use crate::arguments::{Common, WatchOptions};
use crate::input::{PinFile, read_text};
use crate::net::fetcher::Fetcher;
use crate::net::parallel::side_by_side;
use crate::net::webhook;
use crate::output::{Cell, Table, notice};
use anyhow::{Context, Result, anyhow, ensure};
use robotsmith_matcher::Origin;
use robotsmith_messages::t;
use robotsmith_project::{LiveFile, Pin, Sighting, Watch};
use robotsmith_watch::{
    Assessment, Entry, NO_FILE_ENDING, NO_FILE_TEXT, PAUSE_BEFORE_RETRY, State, assess, deserves_retry, file_stem,
    no_answer, read_list, sighting,
};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Where a host's approved file stands, or the note that it has none.
struct ApprovedPaths {
    file: PathBuf,
    no_file: PathBuf,
}

impl ApprovedPaths {
    fn of(folder: &Path, host: &Origin) -> Self {
        let path = |ending: &str| folder.join(format!("{}.{ending}", file_stem(host)));
        Self { file: path("txt"), no_file: path(NO_FILE_ENDING) }
    }

    fn read(&self) -> Result<Option<LiveFile>> {
        match std::fs::read(&self.file) {
            Ok(bytes) => Ok(Some(LiveFile::Text(bytes))),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(self.no_file.exists().then_some(LiveFile::Missing)),
            Err(error) => Err(error).with_context(|| format!("cannot read {}", self.file.display())),
        }
    }

    fn write(&self, live: &LiveFile) -> Result<()> {
        let (path, bytes, other) = match live {
            LiveFile::Text(bytes) => (&self.file, &bytes[..], &self.no_file),
            LiveFile::Missing => (&self.no_file, NO_FILE_TEXT.as_bytes(), &self.file),
        };
        std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))?;
        if other.exists() {
            std::fs::remove_file(other)?;
        }
        Ok(())
    }
}

struct Host {
    entry: Entry,
    approved: Option<LiveFile>,
    pins: Vec<Pin>,
}

/// Everything on disk is read first, so that a mistake there stops the run before any fetch.
fn read_hosts(options: &WatchOptions) -> Result<Vec<Host>> {
    let name = options.list.display();
    let entries =
        read_list(&read_text(&options.list)?).map_err(|error| anyhow!("{name}: {}", t::list_bad_line(&error.line)))?;
    ensure!(!entries.is_empty(), "{name} lists no hosts");
    let folder = options.list.parent().unwrap_or(Path::new(""));
    let host = |entry: Entry| {
        let pin_file =
            entry.pins.as_ref().map(|path| PinFile::load(&folder.join(path))).transpose()?.unwrap_or_default();
        Ok(Host { approved: ApprovedPaths::of(&options.approved, &entry.host).read()?, pins: pin_file.pins, entry })
    };
    entries.into_iter().map(host).collect()
}

fn fetch(host: &Origin, allow_private: bool) -> Sighting {
    let address = format!("{host}/robots.txt");
    let fetcher = Fetcher::for_typed(&address, allow_private).within(TIME_LIMIT);
    let attempt = || match fetcher.get(&address, None) {
        Ok(response) => sighting(0, response.status, response.address != address, response.body),
        Err(error) => no_answer(0, t::watch_no_answer(&format!("{error:#}."))),
    };
    let first = attempt();
    if !deserves_retry(&first) {
        return first;
    }
    std::thread::sleep(PAUSE_BEFORE_RETRY);
    attempt()
}

pub fn run(common: &Common, options: &WatchOptions) -> Result<Finding> {
    options.webhook.as_deref().map(webhook::check_address).transpose()?;
    let hosts = read_hosts(options)?;
    let checks: Vec<(Watch, Assessment)> = side_by_side(&hosts, |host| {
        let seen = Some(fetch(&host.entry.host, common.allow_private));
        let watch =
            Watch { is_staging: host.entry.is_staging, approved: host.approved.clone(), seen, ..Watch::default() };
        let assessment = assess(&watch, &host.pins);
        (watch, assessment)
    });

    let mut table = Table::new(common.format, &["site", "status", "state", "message"])?;
    let width = hosts.iter().map(|host| host.entry.host.as_str().len()).max().unwrap_or_default();
    let (mut urgent, mut unapproved) = (Vec::new(), 0);
    for (Host { entry, .. }, (watch, found)) in hosts.iter().zip(&checks) {
        let status = watch.seen.as_ref().and_then(|seen| seen.status).map(usize::from);
        let (site, state) = (entry.host.as_str(), found.state.name());
        table.row(&[site.into(), Cell::Number(status), state.into(), (&*found.message).into()])?;
        table.line(format!(
            "{site:width$}  {:3}  {state:9}  {}",
            status.map_or("-".into(), |status| status.to_string()),
            found.message
        ))?;
        if let Some(live) = watch.live_file().filter(|_| options.approve && found.state != State::Same) {
            std::fs::create_dir_all(&options.approved)
                .with_context(|| format!("cannot create {}", options.approved.display()))?;
            ApprovedPaths::of(&options.approved, &entry.host).write(live)?;
        }
        unapproved += usize::from(found.state == State::New && !options.approve);
        if found.has_lasting_fault || (found.needs_look() && !options.approve) {
            urgent.push((found.urgency, format!("{site}: {}", found.message)));
        }
    }
    let finding = table.finish(!urgent.is_empty())?;
    let summary = format!("robots.txt: {}.", t::watch_summary(&hosts.len(), &urgent.len()));
    notice(&summary);
    if unapproved > 0 {
        notice(format!(
            "No change can be seen on a host without an approved file ({unapproved}). --approve writes them."
        ));
    }
    if let Some(address) = options.webhook.as_ref().filter(|_| !urgent.is_empty()) {
        urgent.sort_by_key(|(urgency, _)| *urgency);
        webhook::post(
            address,
            &[summary].into_iter().chain(urgent.into_iter().map(|(_, line)| line)).collect::<Vec<_>>(),
        )?;
    }
    Ok(finding)
}
