//! Building the town by each device, and its menus.

use bevy::{
    input::ButtonState,
    prelude::{GamepadButton::*, KeyCode::*, *},
};
use game::{Game, Screen};
use level::Source;
use sim::{
    Save, Sim,
    town::{Town, TownMenu},
    valley::SavedSpot,
};
use view::Viewpoint;

use super::{Rig, layout::FAMILY, pad::Player};

const CITY: &str = include_str!("../../../../../examples/town/city.json");
/// Open ground of the town's land, and where that is on the screen.
const LAWN: Vec2 = vec2(38.0, -68.0);
const MIDDLE: Vec2 = vec2(640.0, 330.0);

impl Rig {
    /// It has founded the town, and looks straight down on the lawn.
    fn planning() -> Self {
        let mut rig = Self::laid_out(Screen::Playing, "", None);
        let mut save = Save::from_source(&Source::new("save", FAMILY)).unwrap();
        let ground = |rig: &Self, at: Vec2| rig.game().level().terrain.as_ref().unwrap().ground(at);
        rig.load(FAMILY);
        save.set(Some(SavedSpot { at: ground(&rig, vec2(38.2, -58.6)), facing: 35.0 }));
        rig.0.insert_resource(Game::new(Sim::load(&save).unwrap()));
        assert!(rig.wait(0.5, 30.0).keys(&[KeyE]).wait(0.2, 30.0).town().is_founded);
        assert!(rig.wait(1.5, 30.0).shows("A Clearing") && rig.screen() == Screen::Ceremony);
        assert_eq!(rig.keys(&[Enter, KeyE, Enter]).wait(0.1, 30.0).screen(), Screen::Playing);
        let eye = ground(&rig, LAWN) + Vec3::Y * 10.0;
        rig.0.insert_resource(Viewpoint { eye, rotation: Quat::from_rotation_x(-1.55), field_of_view: 50.0 });
        rig.open(Screen::Building).wait(0.2, 30.0);
        rig
    }

    /// A laid-out rig's mouse reaches only the ground. So a finger picks the item, and a key then puts touch away.
    #[track_caller]
    pub(super) fn choose(&mut self, name: &str) -> &mut Self {
        self.touch(name).keys(&[F13])
    }

    fn town(&self) -> &Town {
        self.game().sim().town()
    }

    fn boxes(&self) -> Vec<Vec3> {
        self.town().pieces.values().filter(|piece| piece.kind.name == "box").map(|piece| piece.at).collect()
    }
}

#[test]
fn the_mouse_places_moves_undoes_and_takes_back_and_is_told_why_a_place_is_refused() {
    let mut rig = Rig::planning();
    let [first] = rig.choose("Box").click_at(MIDDLE).boxes()[..] else { panic!("{:?}", rig.boxes()) };
    assert!(first.xz().distance(LAWN) < 1.0 && !rig.shows("Something is in the way."));
    assert!(rig.click_at(MIDDLE).shows("Something is in the way.") && rig.boxes().len() == 1);

    rig.choose("Move").click_at(MIDDLE).click_at(MIDDLE + Vec2::X * 200.0);
    assert!(rig.boxes()[0].x > first.x + 2.0);
    rig.key(ControlLeft, ButtonState::Pressed).keys(&[KeyZ]).key(ControlLeft, ButtonState::Released);
    assert_eq!(rig.wait(0.2, 30.0).boxes(), [first]);
    assert!(rig.choose("Remove").click_at(MIDDLE).boxes().is_empty());
    assert_eq!(rig.choose("Done").screen(), Screen::Playing);
}

#[test]
fn tools_and_materials_are_named_at_first_sight_and_a_tool_says_more_once_it_is_picked() {
    let mut rig = Rig::planning();
    assert!(["Remove", "Colour", "Undo", "View", "Stones", "Glass"].into_iter().all(|words| rig.shows(words)));
    assert!(!rig.shows("Look from another side") && rig.touch("View").shows("Look from another side"));
}

#[test]
fn each_click_goes_on_with_a_line_until_one_ends_it() {
    let mut rig = Rig::planning();
    let before = rig.town().pieces.len();
    rig.choose("Paths").choose("Fence");
    for step in [vec2(0.0, 0.0), vec2(200.0, 0.0), vec2(200.0, 150.0), vec2(200.0, 150.0), vec2(-200.0, 0.0)] {
        rig.click_at(MIDDLE + step);
    }
    let [one, other] = &rig.town().pieces.values().skip(before).collect::<Vec<_>>()[..] else { panic!("not two") };
    assert_eq!(one.to, Some(other.at));
}

#[test]
fn a_first_tap_only_previews_and_a_second_builds() {
    let mut rig = Rig::planning();
    let aside = MIDDLE + Vec2::X * 200.0;
    assert!(rig.touch("Box").tap_at(aside).wait(0.2, 30.0).boxes().is_empty());
    assert_eq!(rig.tap_at(aside).wait(0.2, 30.0).boxes().len(), 1);
}

#[test]
fn a_pad_builds_at_the_middle_of_the_screen_and_steps_back_out() {
    let mut player = Player::new(Rig::planning());
    assert!(player.press(DPadUp).tour(Screen::Building).choose("Box").0.boxes().is_empty());
    assert_eq!(player.press(North).0.wait(0.2, 30.0).boxes().len(), 1);
    assert_eq!([(); 2].map(|()| player.press(East).0.wait(0.1, 60.0).screen()), [Screen::Building, Screen::Playing]);
}

#[test]
fn the_menus_of_a_full_city_fit_and_a_pad_gets_round_them() {
    let mut player = Player::new(Rig::laid_out(Screen::Playing, "", None));
    player.0.load(CITY).open(Screen::Building).try_sizes("Ornaments");
    for (menu, words) in [
        (TownMenu::Hall, "Parade"),
        (TownMenu::Garden, "Peas"),
        (TownMenu::Recipes, "Page"),
        (TownMenu::Store, "Cardboard"),
        (TownMenu::Museum, "Build a museum for these, and for your photos."),
        (TownMenu::Residents, "Page"),
    ] {
        player.0.0.insert_resource(ui::Hall::at(menu));
        player.0.open(Screen::Town).wait(0.1, 30.0).try_sizes(words);
        player.press(DPadUp).tour(Screen::Town);
    }
    let newest = player.0.town().residents.values().rev().map(|it| it.name.clone());
    let names: Vec<_> = newest.collect();
    let name = names.into_iter().find(|name| player.0.shows(name)).unwrap();
    player.choose(&name).tour(Screen::Resident).0.try_sizes("Come along").assert_all_fitted();
    player.choose("Come along").0.wait(0.2, 30.0);
    assert!(player.0.town().residents.values().any(|it| it.name == name && it.follows));
}

#[test]
fn a_feast_without_food_leaves_the_hall_open_and_a_parade_closes_it() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.load(CITY).open(Screen::Town).wait(0.1, 30.0);
    assert!(sim::town::food_in(rig.game().sim().life()) < rig.town().feast_cost());
    assert_eq!([rig.choose("Feast").screen(), rig.choose("Parade").screen()], [Screen::Town, Screen::Playing]);
}
