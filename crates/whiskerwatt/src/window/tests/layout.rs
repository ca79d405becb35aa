//! Bevy lays the HUD and the menus out, with their real fonts, and nothing may be cut off.

use bevy::{camera::RenderTargetInfo, prelude::*, text::TextPlugin};
use game::{Game, Happened, Screen, names::sounds, settings::LARGEST_TEXT};
use level::Source;
use sim::{Choice, ProgressEvent, Save, Sim, boss::BossFight, script::BookPage, zones::ZoneEvent};
use ui::{Book, Notice, Request};
use view::Sound;

use super::{Log, Rig};

const SIZES: [UVec2; 3] = [uvec2(1024, 768), uvec2(1280, 800), uvec2(3440, 1440)];
pub(super) const FAMILY: &str = include_str!("../../../../sim/tests/saves/format-3.json");
pub(super) const AT_THE_BENCH: &str = include_str!("../../../../sim/tests/saves/format-4.json");

impl Rig {
    /// Its nodes have sizes and places, which the focus moves by. It has no pointer to click with.
    pub(super) fn laid_out(first_screen: Screen, things: &str, saves: Option<&std::path::Path>) -> Self {
        let mut rig = Self::with(first_screen, things, saves, |app| {
            app.init_asset::<TextureAtlasLayout>().add_plugins((TextPlugin, bevy::ui::UiPlugin));
            app.world_mut().spawn((Camera2d, IsDefaultUiCamera));
        });
        rig.resize(uvec2(1280, 720));
        rig
    }

    fn resize(&mut self, size: UVec2) {
        let world = self.0.world_mut();
        world.resource_mut::<view::Canvas>().size = size;
        let mut camera = world.query::<&mut Camera>().single_mut(world).unwrap();
        camera.computed.target_info = Some(RenderTargetInfo { physical_size: size, scale_factor: 1.0 });
        // A page is measured and then scaled, until that changes nothing.
        let scale = |rig: &Self| rig.0.world().resource::<UiScale>().0;
        self.frame(0.0);
        loop {
            let before = scale(self);
            self.frame(0.0);
            if scale(self) == before {
                break;
            }
        }
    }

    pub(super) fn load(&mut self, save: &str) -> &mut Self {
        self.0.insert_resource(Game::new(Sim::load(&Save::from_source(&Source::new("save", save)).unwrap()).unwrap()));
        self.wait(0.3, 30.0)
    }

    pub(super) fn bounds(&self, node: Entity) -> Option<Rect> {
        let (size, place) =
            (self.0.world().get::<ComputedNode>(node)?.size, self.0.world().get::<UiGlobalTransform>(node)?);
        (size.min_element() > 0.0).then(|| Rect::from_center_size(place.translation, size))
    }

    /// The words that reach past the screen or the card that they are on, and the cards that reach past the screen.
    fn cut_off(&mut self) -> Vec<String> {
        let world = self.0.world_mut();
        let screen = Rect::from_corners(Vec2::ZERO, world.resource::<view::Canvas>().size.as_vec2());
        let nodes: Vec<_> = world.query_filtered::<Entity, With<Node>>().iter(world).collect();
        let world = self.0.world();
        let is_painted = |node: &Entity| world.get::<BackgroundColor>(*node).is_some_and(|it| it.0.alpha() == 1.0);
        let parent = |node: &Entity| world.get::<ChildOf>(*node).map(ChildOf::parent);
        // Pins and name tags follow things, and may slide off an edge with them.
        let floats = |node: Entity| {
            parent(&node).is_some() && world.get::<Node>(node).unwrap().position_type == PositionType::Absolute
        };
        let fault = |node: Entity| {
            let lineage = || std::iter::successors(Some(node), parent);
            let (bounds, text) = (self.bounds(node).filter(|_| !lineage().any(floats))?, world.get::<Text>(node));
            let card = lineage().skip(1).find(is_painted).filter(|_| text.is_some()).and_then(|card| self.bounds(card));
            let room = card.unwrap_or(screen).intersect(screen).inflate(2.0);
            (room.union(bounds) != room).then(|| format!("{:?} at {bounds:?}", text.map(|text| &text.0)))
        };
        nodes.into_iter().filter_map(fault).collect()
    }

    /// Notes what is cut off at each size, of a screen that shows these words.
    #[track_caller]
    pub(super) fn try_sizes(&mut self, words: &str) -> &mut Self {
        assert!(self.shows(words), "{:?} does not show {words}", self.screen());
        for (size, text_size) in SIZES.into_iter().flat_map(|size| [(size, 1.0), (size, LARGEST_TEXT)]) {
            self.0.world_mut().resource_mut::<game::Settings>().comfort.text_size = text_size;
            self.resize(size);
            let first = self.cut_off().into_iter().next();
            let fault = first.map(|node| format!("{words} at {size}, with text of {text_size}: {node}\n"));
            self.0.world_mut().resource_mut::<Log>().misfits.extend(fault);
        }
        self
    }

    #[track_caller]
    pub(super) fn assert_all_fitted(&self) {
        assert!(self.log().misfits.is_empty(), "{}", self.log().misfits);
    }

    /// With a long banner, a long caption, a notice and three sounds.
    fn crowd_the_hud(&mut self) -> &mut Self {
        self.set(|settings| settings.comfort.captions = true);
        let words = "A great many words, which go on for longer than any line of the game does. ".repeat(2);
        let world = self.0.world_mut();
        world.write_message(Happened(ProgressEvent::Entered { name: words.clone() }.into()));
        world.write_message(Happened(ZoneEvent::Scene { lines: vec![words.clone()] }.into()));
        world.write_message(Notice::Passing(words));
        world.write_message_batch([sounds::CHARGE_WIND_UP, sounds::CATERWAUL, sounds::SHELL_PING].map(Sound::here));
        self.wait(0.1, 30.0)
    }
}

#[test]
fn a_node_that_is_too_large_is_found() {
    let mut rig = Rig::laid_out(Screen::Paused, "", None);
    assert!(rig.cut_off().is_empty());
    rig.0.world_mut().spawn((Text::new("wide"), Node { width: px(1400), height: px(20), ..default() }));
    assert_eq!(rig.wait(0.1, 30.0).cut_off().len(), 1);
}

#[test]
fn the_busiest_huds_are_not_cut_off() {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.load(FAMILY)
        .crowd_the_hud()
        .try_sizes(&"A great many words, which go on for longer than any line of the game does. ".repeat(2));
    rig.ask(Request::Choose(Choice::Chapter("stampede".into()))).crowd_the_hud().try_sizes("0 / 1000");
    rig.ask(Request::Choose(Choice::Chapter("ruin".into()))).key(KeyCode::KeyW, bevy::input::ButtonState::Pressed);
    (0..60).find(|_| rig.wait(0.5, 10.0).game().now().has::<BossFight>()).expect("the fight begins");
    rig.wait(12.0, 10.0).crowd_the_hud().try_sizes("Phase 1 of 2").assert_all_fitted();
}

#[test]
fn no_menu_is_cut_off() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::laid_out(Screen::Title, "", Some(folder.path()));
    rig.wait(0.2, 30.0).try_sizes("New game").open(Screen::Saves).try_sizes("An empty basket");
    rig.open(Screen::Playing).load(AT_THE_BENCH).0.insert_resource(ui::HasTitle(true));
    rig.keys(&[KeyCode::KeyE]).try_sizes("Bring it to life").load(FAMILY);
    for (screen, words) in [
        (Screen::Paused, "Leave for the title"),
        (Screen::Chapters, "The Ruin"),
        (Screen::Farm, "The Stampede"),
        (Screen::Wardrobe, "Accessories"),
        (Screen::Renaming, "A new name"),
        (Screen::Microphone, "Calibrate"),
        (Screen::Photo, "Thirds grid"),
        (Screen::Album, "Album"),
        (Screen::Credits, "Wake up"),
    ] {
        rig.open(screen).try_sizes(words);
    }
    for page in [
        BookPage::Map,
        BookPage::Bag,
        BookPage::Cats,
        BookPage::Family,
        BookPage::Journal,
        BookPage::Mischief,
        BookPage::Guide,
    ] {
        rig.0.world_mut().resource_mut::<Book>().page = page;
        rig.open(Screen::Book).try_sizes("Journal");
    }
    rig.assert_all_fitted();
}

#[test]
fn a_talk_and_every_page_of_settings_and_controls_fit_and_grow_with_the_text() {
    let amigo = "{ kind = 'talker', at = [0, 0, 0.8], who = 'amigo', node = 'Amigo' }";
    let mut rig = Rig::laid_out(Screen::Playing, amigo, None);
    rig.keys(&[KeyCode::KeyE, KeyCode::KeyE]).try_sizes("Leave");
    for (screen, pages) in [
        (Screen::Settings, &["Difficulty", "Frame cap", "Music", "Sticks", "Crouch", "Flashes"][..]),
        (Screen::Controls, &["Walk ahead", "Scream", "Look up"]),
    ] {
        rig.open(screen);
        for words in pages {
            rig.try_sizes(words).resize(uvec2(1280, 720));
            let scale = rig.0.world().resource::<UiScale>().0;
            assert!(scale > 1.25, "{words}: {scale}");
            rig.keys(&[KeyCode::ArrowRight]);
        }
    }
    rig.assert_all_fitted();
    assert_eq!(rig.set(|settings| settings.comfort.text_size = 1.0).0.world().resource::<UiScale>().0, 1.0);
}

#[test]
fn a_notice_lingers_on_the_title_and_passes_in_play() {
    const WORDS: &str = "A file is damaged.";
    for (screen, lingers) in [(Screen::Title, true), (Screen::Playing, false)] {
        let mut rig = Rig::laid_out(screen, "", None);
        rig.0.world_mut().write_message(Notice::Passing(WORDS.into()));
        let mut is_drawn_after = |seconds| {
            let world = rig.wait(seconds, 10.0).0.world_mut();
            world.query::<(&Text, &ComputedNode)>().iter(world).any(|(text, node)| text.0 == WORDS && !node.is_empty())
        };
        assert_eq!([1.0, 10.0, 30.0].map(&mut is_drawn_after), [true, lingers, false]);
    }
}

#[test]
fn resizing_the_window_again_and_again_keeps_the_glyphs_of_only_the_last_size() {
    let mut rig = Rig::laid_out(Screen::Paused, "", None);
    let sizes_kept = |rig: &Rig| rig.0.world().resource::<bevy::text::FontAtlasSet>().len();
    let at_first = sizes_kept(&rig);
    (0..12).for_each(|step| rig.resize(uvec2(1280, 500 + step * 17)));
    assert!(at_first > 2 && (3..at_first + 20).contains(&sizes_kept(&rig)), "{}", sizes_kept(&rig));
}
