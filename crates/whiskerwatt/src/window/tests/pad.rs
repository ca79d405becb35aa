//! Every menu, by a pad alone.

use bevy::{
    input::gamepad::{RawGamepadButtonChangedEvent, RawGamepadEvent},
    prelude::{GamepadButton::*, *},
};
use game::Screen;
use sim::chimeras::Chimeras;

use super::{
    Rig,
    layout::{AT_THE_BENCH, FAMILY},
};

/// A laid-out game, and the pad that plays it.
pub(super) struct Player(pub Rig, pub Entity);

impl Player {
    pub fn new(mut rig: Rig) -> Self {
        let pad = rig.plug_in_pad();
        Self(rig, pad)
    }

    pub fn press(&mut self, button: GamepadButton) -> &mut Self {
        for value in [1.0, 0.0] {
            let change = RawGamepadButtonChangedEvent::new(self.1, button, value);
            self.0.0.world_mut().write_message(RawGamepadEvent::from(change));
            self.0.wait(2.0 / 60.0, 60.0);
        }
        self
    }

    fn items(&mut self) -> Vec<Entity> {
        let world = self.0.0.world_mut();
        world.query_filtered::<Entity, With<Button>>().iter(world).collect()
    }

    /// The item with a dark outline.
    fn focused(&mut self) -> Entity {
        let (items, world) = (self.items(), self.0.0.world());
        let has_outline = |item: &Entity| world.get::<BorderColor>(*item).unwrap().top.luminance() < 0.1;
        items.into_iter().find(has_outline).expect("something has the focus")
    }

    /// Heads for it, by the way that it has tried least from each item.
    fn reach(&mut self, item: Entity) {
        let goal = self.0.bounds(item).unwrap();
        let mut tried = Vec::new();
        for _ in 0..200 {
            let focused = self.focused();
            if focused == item {
                return;
            }
            let way = goal.center() - self.0.bounds(focused).unwrap().center();
            let across = if way.x > 0.0 { DPadRight } else { DPadLeft };
            let [down, up] = if way.y > 0.0 { [DPadDown, DPadUp] } else { [DPadUp, DPadDown] };
            let ways = if way.y.abs() > goal.height() / 2.0 { [down, across, up] } else { [across, down, up] };
            // Left and right would turn a dial.
            let ways: Vec<_> = ways.into_iter().filter(|way| *way != across || !self.is_a_dial(focused)).collect();
            self.press(ways[tried.iter().filter(|it| **it == focused).count() % ways.len()]);
            tried.push(focused);
        }
        panic!("the item at {goal:?} of {:?} cannot be reached", self.0.screen());
    }

    /// Whether it has arrows of its own to click.
    fn is_a_dial(&mut self, item: Entity) -> bool {
        let world = self.0.0.world_mut();
        let arrows: Vec<_> =
            world.query_filtered::<Entity, (With<Interaction>, Without<Button>)>().iter(world).collect();
        let parent = |entity: &Entity| world.get::<ChildOf>(*entity).map(ChildOf::parent);
        arrows.into_iter().flat_map(|arrow| std::iter::successors(Some(arrow), parent)).any(|it| it == item)
    }

    /// Moves the focus to the first item with these words on it.
    pub fn go_to(&mut self, words: &str) -> &mut Self {
        let (items, labels) = (self.items(), self.0.labelled(words));
        let world = self.0.0.world();
        let parent = |entity: &Entity| world.get::<ChildOf>(*entity).map(ChildOf::parent);
        let item = labels
            .into_iter()
            .flat_map(|label| std::iter::successors(Some(label), parent))
            .find(|it| items.contains(it));
        self.reach(item.unwrap_or_else(|| panic!("nothing says {words}")));
        self
    }

    pub fn choose(&mut self, words: &str) -> &mut Self {
        self.go_to(words).press(South)
    }

    /// Checks that this is the screen, and that the focus can get to everything on it.
    #[track_caller]
    pub fn tour(&mut self, screen: Screen) -> &mut Self {
        assert_eq!(self.0.wait(0.1, 60.0).screen(), screen);
        self.items().into_iter().for_each(|item| self.reach(item));
        self
    }

    #[track_caller]
    fn back_to(&mut self, screen: Screen) -> &mut Self {
        assert_eq!(self.press(East).0.wait(0.1, 60.0).screen(), screen);
        self
    }
}

#[test]
fn a_pad_gets_round_every_screen_of_the_title() {
    use Screen::*;
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::new(Rig::laid_out(Title, "", Some(folder.path())));
    player.tour(Title).choose("Saved cats").tour(Saves).back_to(Title).choose("Album").tour(Album).back_to(Title);
    player.choose("Chapters").tour(Chapters).choose("The Farm").tour(Farm).back_to(Chapters).back_to(Title);
    player.choose("Settings").tour(Settings).choose("Microphone").tour(Microphone).back_to(Settings);
    player.choose("Controls").tour(Controls).back_to(Settings).back_to(Title);
    assert_eq!(*player.0.settings(), default(), "looking changes nothing");

    player.choose("New game").0.wait(10.0, 10.0).0.insert_resource(ui::HasTitle(true));
    player.tour(Naming).choose("That's me").tour(Editor).back_to(Playing);
    player.press(Start).choose("Leave for the title").choose("Saved cats").choose("Erase");
    player.tour(Confirm).back_to(Saves).back_to(Title);
}

#[test]
fn a_pad_gets_round_every_screen_of_play() {
    use Screen::*;
    let amigo = "{ kind = 'talker', at = [0, 0, 0.8], who = 'amigo', node = 'Amigo' }";
    let mut player = Player::new(Rig::laid_out(Playing, amigo, None));
    player.press(North).0.wait(20.0, 10.0);
    player.tour(Talking).back_to(Playing).0.load(FAMILY);
    player.press(Select).tour(Book).back_to(Playing).press(DPadRight).tour(Photo).back_to(Playing);
    player.press(Start).tour(Paused).choose("Wardrobe").tour(Wardrobe).choose("Volta").tour(Renaming);
    player.back_to(Wardrobe).back_to(Paused).back_to(Playing).0.load(AT_THE_BENCH);
    let chimera = player.0.game().sim().saved::<Chimeras>().own.clone().unwrap().name;
    player.press(North).tour(Bench).choose(&chimera).tour(NamingChimera).back_to(Bench).back_to(Playing);
}

#[test]
fn a_pad_gets_round_the_end_of_a_round() {
    let field = "{ kind = 'stray', at = [0, 0, 5], home_radius = 0.05 }, { kind = 'pen', at = [0, 0.5, 6.5], size = [2, 1, 1] }";
    let mut player = Player::new(Rig::laid_out(Screen::Playing, field, None));
    player.0.tilt(player.1, GamepadAxis::LeftStickY, 1.0).wait(6.0, 30.0).tilt(player.1, GamepadAxis::LeftStickY, 0.0);
    player.tour(Screen::Herded).back_to(Screen::Playing);
}
