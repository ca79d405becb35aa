//! The palette, the panel's notes and the templates agree with the game.

use level::{KindName, Level, content};
use strum::VariantArray;
use whiskerwatt_editor::{Action, Target, Tool, catalogue};

use crate::{FLOOR, Maker, ground};

#[test]
fn every_kind_is_offered() {
    let maker = Maker::of(FLOOR);
    let is_offered = |kind: &&KindName| maker.editor.offers.iter().any(|offer| offer.kind() == Some(**kind));
    let missing: Vec<_> = KindName::VARIANTS.iter().filter(|kind| !is_offered(kind)).collect();
    // Scenery is offered once there is a model beside the level.
    assert_eq!(missing, [&KindName::Scenery]);
    assert!(maker.editor.offers.iter().all(|offer| catalogue::tabs().contains(&offer.tab)));
}

#[test]
fn each_offer_is_sound_can_be_picked_and_has_each_field_explained() {
    let mut maker = Maker::of(&FLOOR.replace(r#""block", at = [0, -0.5, 0], size = [40, 1, 40]"#, TERRAIN));
    for partner in ["Snail", "Checkpoint"] {
        maker.place(partner, ground(10.0, 10.0));
    }
    let (mut offers, mut wrong) = (maker.editor.offers.clone(), Vec::new());
    // Props are many, and differ only in a name.
    offers.dedup_by(|a, b| a.about == b.about && a.kind() == Some(KindName::Prop));
    for offer in offers {
        let before = maker.text();
        maker.editor.take_up(Tool::Place(offer.clone()));
        assert!(maker.click(ground(2.0, 3.0)), "{}", offer.title);
        wrong.extend(maker.faults().iter().map(|fault| format!("{}: {fault}", offer.title)));
        let thing = maker.editor.selected_thing().unwrap().clone();
        maker.editor.take_up(Tool::Select);
        maker.point(if thing.is_unseen() { thing.tag() } else { thing.volume.centre });
        let is_picked = maker.editor.hovered().is_some_and(|it| it.entry == thing.entry);
        wrong.extend((!is_picked).then(|| format!("{}: cannot be picked", offer.title)));
        let bare = maker.editor.rows().into_iter().filter(|row| row.help.is_empty());
        wrong.extend(bare.map(|row| format!("{}: no note on {}", offer.title, row.path)));
        maker.act(Action::Undo);
        assert_eq!(maker.text(), before);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const TERRAIN: &str = r#""terrain", at = [0, 0, 0], size = [40, 0.01, 40]"#;

#[test]
fn the_fields_of_the_level_a_speaker_and_an_item_are_explained() {
    let mut maker = Maker::of(FLOOR);
    for action in [Action::Select(Target::Head), Action::NewSpeaker, Action::NewItem] {
        maker.act(action);
        let rows = maker.editor.rows();
        let bare: Vec<_> = rows.iter().filter(|row| row.help.is_empty()).map(|row| &row.path).collect();
        assert!(rows.len() > 3 && bare.is_empty(), "{bare:?}");
        assert_eq!(maker.faults(), [""; 0]);
    }
    assert!(maker.editor.offers.iter().any(|offer| offer.title == "Treasure 1"));
}

#[test]
fn a_search_finds_by_title_kind_or_use() {
    let offers = Maker::of(FLOOR).editor.offers;
    let finds = |search, title| offers.iter().any(|offer| offer.title == title && offer.matches(search));
    assert!(finds("GATE", "Gate") && finds("door", "Gate") && finds("laser button", "Target"));
    assert!(!finds("laser door", "Target"));
    assert!(finds("tree", "Oak") && finds("stre", "Town street lamp") && !finds("tree", "Town street lamp"));
}

#[test]
fn the_templates_have_neither_faults_nor_doubts() {
    let templates = catalogue::templates();
    assert_eq!(templates.len(), content::names_in("editor/templates").len());
    for template in templates {
        let maker = Maker::of(content::source(&template.path).unwrap().text());
        assert_eq!(maker.editor.remarks, []);
        assert!(level::props::all().contains_key(&template.picture));
    }
}

#[test]
fn a_built_in_level_can_be_begun_from() {
    for name in Level::built_in_names() {
        let source = content::source(&format!("levels/{name}.toml")).unwrap();
        let mut maker = Maker::of(source.text());
        assert_eq!(maker.faults(), [""; 0], "{name}");
        assert!(maker.set("author", "Mog"));
        assert_eq!(maker.text().replace("author = \"Mog\"\n", ""), source.text(), "{name}");
    }
}
