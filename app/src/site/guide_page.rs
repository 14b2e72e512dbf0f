//! The Guide page. Its examples are the same `<robots-tester>` that docs pages embed.

use super::app::app;
use super::client::{ANALYSIS, Answered};
use crate::ui::*;
use robotsmith_messages::guide::Section;
use robotsmith_messages::t;
use robotsmith_worker::analysis::Guide;

pub fn link_to(section: &str, label: &str) -> View {
    tag("a").attr("href", &format!("#page=guide/{section}")).holding(text(label))
}

fn section(section: &Section) -> View {
    let urls: Vec<&str> = section.urls.iter().map(|(url, _)| url.as_str()).collect();
    let example =
        tag("robots-tester").attr("agent", &section.agent).attr("urls", &urls.join(" ")).holding(text(&section.robots));
    tag("section").attr("id", &format!("guide-{}", section.id)).attr("tabindex", "-1").with([
        heading(&section.title),
        all(section.paragraphs.iter().map(|words| para("", words))),
        example,
    ])
}

fn load_widget() -> Option<()> {
    let (script, assets) =
        (document().create_element("script").ok()?, document().document_element()?.get_attribute("data-assets")?);
    script.set_attribute("type", "module").ok()?;
    script.set_attribute("src", &format!("{assets}widget-element.js")).ok()?;
    document().body()?.append_child(&script).ok().map(|_| script.remove())
}

pub fn page() -> View {
    load_widget();
    let guide = Answered::new().follow(ANALYSIS, || Some(Guide));
    effect(move || {
        let (wanted, Some(_)) = (app().section.get(), guide.get()) else { return };
        after_redraw(move || {
            super::browser::focus(&format!("#guide-{wanted}"));
            document()
                .get_element_by_id(&format!("guide-{wanted}"))
                .iter()
                .for_each(web_sys::Element::scroll_into_view);
        });
    });
    let entry = |section: &Section| link_to(&section.id, &section.title);
    guide.view(move |sections| {
        div(
            "guide",
            [
                div("contents", sections.iter().map(entry)),
                div("", [para("hint", t::guide_intro()), all(sections.iter().map(section))]),
            ],
        )
    })
}
