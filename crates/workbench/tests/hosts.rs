//! Checks, approvals, backups, and the URL files that a site keeps.

mod browser;

use browser::{Browser, file, host, load, open_host, text, type_pattern};
use robotsmith_bulk::{FileRole, Format, Problem, Summary};
use robotsmith_project::LiveFile;
use robotsmith_watch::sighting;
use robotsmith_workbench::Workbench;
use robotsmith_workbench::intake::Door;
use robotsmith_workbench::url_files::Step;

fn check(tab: &mut Workbench, at: u64, path: &str) {
    let ids: Vec<_> = tab.host_rows().iter().map(|row| row.id).collect();
    let hosts = tab.begin_checks(&ids);
    assert_eq!(tab.begin_checks(&ids), []);
    for (id, host) in hosts {
        tab.finish_check(id, &host, sighting(at, 200, false, file(path).into()));
    }
}

#[test]
fn a_check_keeps_each_new_file_and_never_touches_an_edited_draft() {
    let mut browser = Browser::default();
    let mut tab = browser.open_tab();
    let id = tab.add_hosts("a.example staging", "Linen").unwrap()[0];
    check(&mut tab, 1, "/one");
    tab.open(id);
    type_pattern(&mut tab, "/mine");
    check(&mut tab, 2, "/one");
    check(&mut tab, 3, "/two");
    tab.approve(id, Some(2));
    assert_eq!(tab.site().watch.approved, None);
    tab.approve(id, Some(3));
    browser.save(&mut tab);
    browser.reload(&mut tab);
    assert_eq!((text(&tab), &tab.site().watch.approved), (file("/mine"), &Some(LiveFile::Text(file("/two").into()))));
    assert_eq!(browser.versions_of(tab.open_key()), [file("/one"), file("/two")]);
    assert_eq!(tab.files_for_watch().pop().unwrap().1, b"https://a.example staging\n");
}

#[test]
fn a_clients_other_hosts_lend_their_files() {
    let mut tab = Browser::default().open_tab();
    tab.add_hosts("www.a.example\ncdn.a.example", "Linen").unwrap();
    tab.add_hosts("b.example", "Olive").unwrap();
    check(&mut tab, 1, "/x");
    open_host(&mut tab, "www.a.example");
    assert_eq!(tab.client_files().into_iter().map(|(host, _)| host).collect::<Vec<_>>(), [host("cdn.a.example")]);
}

#[test]
fn a_backup_restores_lost_sites_and_leaves_newer_work() {
    let mut browser = Browser::default();
    let mut tab = browser.open_tab();
    load(&mut tab, "a.example", "/backed-up");
    tab.set_note("Ask first.".into());
    browser.save(&mut tab);
    let backup = tab.backup().to_file();
    let restore = |tab: &mut Workbench| {
        let ticket = tab.ticket();
        assert!(!tab.receive(&ticket, Door::Open, "sites.robotsmith", backup.clone()));
    };

    type_pattern(&mut tab, "/newer");
    browser.save(&mut tab);
    restore(&mut tab);
    browser.save(&mut tab);
    assert_eq!((text(&tab), browser.versions_of(tab.open_key())), (file("/newer"), vec![file("/backed-up")]));

    let mut elsewhere = Browser::default().open_tab();
    restore(&mut elsewhere);
    restore(&mut elsewhere);
    open_host(&mut elsewhere, "a.example");
    assert_eq!((text(&elsewhere), elsewhere.sites().count()), (file("/backed-up"), 1));
    assert_eq!(elsewhere.site().note, "Ask first.");
}

/// Plays the worker, which finds a sitemap in each file or else fails.
fn work(tab: &mut Workbench, fails: bool) {
    while let Some(step) = tab.next_reading_step() {
        tab.begin_reading_step(&step);
        match step {
            Step::Read(file) if fails => tab.file_was_read(file.id, Err(Problem::Stopped)),
            Step::Read(file) => {
                tab.file_was_read(file.id, Ok(Summary { format: Format::Sitemap, ..Summary::default() }))
            }
            Step::Pack { id, .. } => tab.file_was_packed(id, Some(b"packed".to_vec())),
            Step::Forget(_) => {}
        }
    }
}

#[test]
fn a_file_with_a_role_outlasts_a_reload_a_cancel_and_a_failed_reading() {
    let mut browser = Browser::default();
    let mut tab = browser.open_tab();
    load(&mut tab, "a.example", "/a");
    tab.add_url_file_to(tab.site().id, "sitemap.xml");
    work(&mut tab, false);
    browser.reload(&mut tab);
    tab.cancel_reading();
    work(&mut tab, true);
    assert_eq!(tab.site().url_files.untested(), 1);
    browser.reload(&mut tab);
    work(&mut tab, false);
    let (id, role) = tab.site().url_files.roles()[0];
    assert_eq!((role, &tab.site().project().url_files[0].bytes[..]), (FileRole::MustStayOpen, &b"packed"[..]));
    tab.set_file_role(id, FileRole::Site);
    assert_eq!(tab.site().project().url_files, []);
}
