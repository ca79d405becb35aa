//! The book's map, by each device.

use bevy::{
    input::{
        ButtonState,
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::{KeyCode::*, *},
    window::WindowEvent,
};
use game::Screen;

use super::{Rig, layout::FAMILY};

const WINDOW: Entity = Entity::PLACEHOLDER;

impl Rig {
    fn send(&mut self, event: impl Into<WindowEvent>) -> &mut Self {
        self.0.world_mut().write_message(event.into());
        self
    }

    pub(super) fn point_at(&mut self, position: Vec2) -> &mut Self {
        self.send(CursorMoved { window: WINDOW, position, delta: None }).wait(0.1, 30.0)
    }

    fn button(&mut self, state: ButtonState) -> &mut Self {
        self.send(MouseButtonInput { button: MouseButton::Left, state, window: WINDOW })
    }

    pub(super) fn click_at(&mut self, position: Vec2) -> &mut Self {
        self.point_at(position).button(ButtonState::Pressed).button(ButtonState::Released).wait(0.3, 30.0)
    }

    #[track_caller]
    fn marker(&mut self, title: &str) -> Vec2 {
        let named = self.labelled(title).into_iter().filter(|it| self.0.world().get::<Name>(*it).is_some());
        named.filter_map(|it| self.bounds(it)).next().unwrap().center()
    }

    fn pin(&self) -> Option<[i16; 2]> {
        self.game().sim().life().pin
    }

    fn is_at(&self, den: &str) -> bool {
        self.cat().at.distance(self.game().locate(den).unwrap()) < 3.0
    }
}

fn reading() -> Rig {
    let mut rig = Rig::laid_out(Screen::Playing, "", None);
    rig.load(FAMILY).keys(&[Tab]);
    rig
}

fn den_name(rig: &Rig) -> String {
    rig.game().kind_of("crag_guest_bed").and_then(|den| den.title()).unwrap().to_owned()
}

#[test]
fn the_mouse_zooms_drags_names_pins_and_travels() {
    let mut rig = reading();
    let (home, reed) = (rig.marker("Home"), rig.marker("Reed"));
    let wheel = |y| MouseWheel { unit: MouseScrollUnit::Line, x: 0.0, y, window: WINDOW, phase: TouchPhase::Moved };
    assert!(rig.point_at(home).shows("Travel to Home"));
    rig.send(wheel(2.0)).wait(0.1, 30.0);
    assert!(rig.marker("Reed").distance(home) > reed.distance(home) * 1.4);

    let before = rig.marker("Reed");
    rig.button(ButtonState::Pressed).point_at(home + Vec2::X * 60.0).button(ButtonState::Released).wait(0.3, 30.0);
    assert!(rig.marker("Reed").distance(before + Vec2::X * 60.0) < 2.0 && rig.pin().is_none());

    let reed = rig.marker("Reed");
    assert_eq!(rig.click_at(reed).pin(), Some([-50, -92]));
    let pin = rig.marker("Take out your pin");
    assert_eq!(rig.click_at(pin).pin(), None);

    let (name, middle) = (den_name(&rig), rig.marker("Map and journal"));
    let den = rig.point_at(middle).send(wheel(-9.0)).wait(0.1, 30.0).marker(&name);
    assert!(!rig.is_at("crag_guest_bed") && rig.click_at(den).is_at("crag_guest_bed"));
    assert_eq!(rig.screen(), Screen::Playing);
}

#[test]
fn a_pinch_zooms_and_a_first_tap_on_a_den_only_names_it() {
    let mut rig = reading();
    let middle = rig.marker("Map and journal");
    let span = |rig: &mut Rig| rig.marker("Reed").distance(rig.marker("Bramble"));
    let before = span(&mut rig);
    rig.finger(1, TouchPhase::Started, middle).drag(2, middle + Vec2::X * 200.0, Vec2::NEG_X * 100.0);
    rig.finger(2, TouchPhase::Ended, middle + Vec2::X * 100.0).finger(1, TouchPhase::Ended, middle).wait(0.3, 30.0);
    assert!(span(&mut rig) < before * 0.9 && rig.pin().is_none());

    let name = den_name(&rig);
    let den = rig.marker(&name);
    assert!(rig.tap_at(den).shows(&format!("Travel to {name}")) && rig.screen() == Screen::Book);
    assert!(rig.tap_at(den).wait(0.2, 30.0).is_at("crag_guest_bed"));
}

#[test]
fn keys_take_the_map_in_hand_pin_what_they_steer_to_and_let_go_before_the_book_shuts() {
    let mut rig = reading();
    rig.keys(&[ArrowDown, Enter]).key(KeyW, ButtonState::Pressed).wait(0.5, 30.0).key(KeyW, ButtonState::Released);
    let [x, z] = rig.keys(&[Enter]).wait(0.2, 30.0).pin().unwrap().map(f32::from);
    assert!((x - rig.cat().at.x).abs() < 25.0 && z > rig.cat().at.z + 60.0, "{x} {z}");
    assert_eq!([rig.keys(&[Escape]).screen(), rig.keys(&[Escape]).screen()], [Screen::Book, Screen::Playing]);
}
