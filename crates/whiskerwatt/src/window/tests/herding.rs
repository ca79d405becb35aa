//! The end of a round, by keys.

use bevy::{
    input::ButtonState,
    prelude::{KeyCode::*, *},
};
use game::Screen;
use level::kinds::Species;
use sim::Choice;
use ui::Request;

use super::Rig;

impl Rig {
    fn walk(&mut self, seconds: f64) -> &mut Self {
        self.key(KeyW, ButtonState::Pressed).wait(seconds, 30.0).key(KeyW, ButtonState::Released).wait(0.2, 30.0)
    }
}

#[test]
fn the_last_paw_and_no_earlier_one_opens_the_end_screen_which_offers_the_field_again() {
    let strays = [5, 9].map(|z| format!("{{ kind = 'stray', at = [0, 0, {z}], home_radius = 0.05 }}")).join(",");
    let pens = [6.5, 10.5].map(|z| format!("{{ kind = 'pen', at = [0, 0.5, {z}], size = [2, 1, 1] }}")).join(",");
    let mut rig = Rig::start(Screen::Playing, &format!("{strays}, {pens}"), None);
    assert!(rig.wait(0.2, 30.0).shows("0 / 2") && rig.walk(2.0).shows("1 / 2"));
    assert_eq!((rig.screen(), rig.walk(3.0).screen()), (Screen::Playing, Screen::Herded));
    assert!(rig.shows("2 / 2") && rig.shows("A new best time!") && !rig.shows("Next field"));

    assert!(rig.keys(&[Enter]).shows("0 / 2") && rig.screen() == Screen::Playing);
    assert_eq!(rig.walk(0.7).wait(1.5, 30.0).walk(5.0).screen(), Screen::Herded);
    assert!(!rig.shows("A new best time!"));
    assert_eq!(rig.keys(&[Escape]).wait(1.0, 30.0).screen(), Screen::Playing);
}

#[test]
fn the_farms_page_leads_to_the_yard_first_and_a_field_is_played_as_pip() {
    let mut rig = Rig::new(Screen::Farm);
    assert!(rig.wait(0.2, 30.0).shows("The Stampede"));
    assert_eq!(rig.keys(&[Enter]).game().level().key(), "farm");
    let species = |rig: &Rig| rig.game().level().player().species;
    assert_eq!(
        (species(&rig), species(rig.ask(Request::Choose(Choice::Chapter("paddock".into()))))),
        (Species::Cat, Species::Mouse)
    );
    assert!(rig.keys(&[Escape]).shows("Start again") && !rig.shows("Herd as the cat"));
}
