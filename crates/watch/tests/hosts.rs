//! Each kind of change, and lists as people write them.

use robotsmith_project::{LiveFile, Pin, Watch};
use robotsmith_watch::{ListError, State, Urgency, assess, file_stem, read_list, sighting};

const APPROVED: &str = "User-agent: *\nDisallow: /cart/\n";
const CLOSED: &str = "User-agent: *\nDisallow: /\n";

fn watch(approved: Option<&str>, status: u16, served: &str) -> Watch {
    Watch {
        approved: approved.map(|text| LiveFile::Text(text.into())),
        seen: Some(sighting(0, status, false, served.into())),
        ..Watch::default()
    }
}

#[test]
fn each_answer_gets_its_state_and_urgency() {
    for (approved, status, served, expected) in [
        (Some(APPROVED), 200, APPROVED, (State::Same, Urgency::None)),
        (Some(APPROVED), 200, "user-agent: *\r\ndisallow: /cart/* # x", (State::TextOnly, Urgency::Minor)),
        (Some(APPROVED), 200, "User-agent: *\nDisallow: /shop/", (State::Changed, Urgency::NeedsLook)),
        (Some(APPROVED), 200, CLOSED, (State::Changed, Urgency::Grave)),
        (Some(""), 404, "", (State::Changed, Urgency::NeedsLook)),
        (Some(APPROVED), 503, APPROVED, (State::Failed, Urgency::NeedsLook)),
        (Some(APPROVED), 403, APPROVED, (State::Failed, Urgency::NeedsLook)),
        (None, 200, APPROVED, (State::New, Urgency::Minor)),
        (None, 200, CLOSED, (State::New, Urgency::Grave)),
    ] {
        let found = assess(&watch(approved, status, served), &[]);
        assert_eq!((found.state, found.urgency), expected, "{status} {served}");
    }
}

#[test]
fn staging_has_to_be_closed_and_pins_to_hold_whatever_was_approved() {
    let staging =
        |served: &str| assess(&Watch { is_staging: true, ..watch(Some(served), 200, served) }, &[]).needs_look();
    assert!(!staging(CLOSED) && !staging(&format!("{CLOSED}Allow: /health$")));
    assert!(
        staging(APPROVED)
            && staging(&format!("{CLOSED}Allow: /blog/"))
            && staging("User-agent: Googlebot\nDisallow: /")
    );
    let pin = Pin { allow: true, path: "/cart/".into(), agent: "Googlebot".into() };
    assert_eq!(assess(&watch(Some(APPROVED), 200, APPROVED), &[pin]).urgency, Urgency::Grave);
}

#[test]
fn a_list_is_read_as_typed_or_exported() {
    let list = read_list(
        "\u{FEFF}# Clients\r\nWWW.a.example/robots.txt\r\n\r\nhttp://b.example:81,Staging,my pins.txt # why\r",
    )
    .unwrap();
    assert_eq!(
        list.iter().map(|entry| entry.line()).collect::<Vec<_>>(),
        ["https://www.a.example", "http://b.example:81 staging my pins.txt"]
    );
    assert_eq!([file_stem(&list[0].host), file_stem(&list[1].host)], ["www.a.example", "http+b.example+81"]);
    assert_eq!(read_list("a.example\nHost\n"), Err(ListError { line: 2 }));
}
