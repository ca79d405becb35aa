//! The grafting bench, by keys and by pad.

use bevy::prelude::{KeyCode::*, *};
use game::{Game, Screen};
use level::{Source, grafts::Slot};
use sim::{Save, Sim, chimeras::Chimeras};

use super::Rig;

#[test]
fn the_bench_lets_any_part_be_tried_and_grafts_and_names_only_what_has_been_found() {
    let text = include_str!("../../../../sim/tests/saves/format-4.json");
    let mut rig = Rig::new(Screen::Playing);
    rig.0.insert_resource(Game::new(Sim::load(&Save::from_source(&Source::new("save", text)).unwrap()).unwrap()));
    let own = |rig: &Rig| rig.game().sim().saved::<Chimeras>().own.clone().unwrap();
    let before = own(&rig);
    assert_eq!(rig.wait(0.3, 30.0).keys(&[KeyE]).screen(), Screen::Bench);

    assert!(rig.keys(&[ArrowLeft]).shows("Missing. Something croaks at a pond, now and then."));
    assert!(rig.keys(&[ArrowLeft, ArrowLeft]).shows("Missing. One was shed by the Upturned Boat."));
    rig.keys(&[ArrowRight, ArrowRight]);
    assert_eq!((rig.click("Bring it to life").screen(), own(&rig)), (Screen::Bench, before.clone()));

    let pad = rig.plug_in_pad();
    assert!(rig.click("Body").pad_tap(pad, GamepadButton::DPadRight).shows("No stink sticks to its rider."));
    assert_eq!(rig.click(&before.name).screen(), Screen::NamingChimera);
    rig.click("X").click("That suits it");
    assert_eq!(rig.click("Bring it to life").screen(), Screen::Playing);
    let after = own(&rig);
    assert_eq!((after.name, after.parts.part(Slot::Body).id.as_str()), (before.name + "x", "roach_body"));
    assert_eq!(after.parts.part(Slot::Head), before.parts.part(Slot::Head));
}
