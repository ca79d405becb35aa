//! The menus. Every one works with the keyboard, the mouse or a pad alone.

mod focus;
mod naming;
mod pages;
mod pausing;

use bevy::prelude::*;
use sim::Choice;
use view::Preset;

use crate::{Request, Screen, Settings, ShowUi};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Picked>().insert_resource(Behind(Screen::Paused));
    app.add_plugins((focus::plugin, pages::plugin, naming::plugin, pausing::plugin));
    app.add_systems(Update, act.in_set(ShowUi).after(focus::steer));
}

/// What a menu item does.
#[derive(Component, Debug, Clone, PartialEq)]
enum Action {
    Ask(Request),
    Open(Screen),
    Resume,
    ToCheckpoint,
    Back,
    Graphics,
    Volume,
    Name(naming::Edit),
}

/// An item was chosen, or nudged by `step` to the left (-1) or the right (1).
#[derive(Message)]
struct Picked {
    action: Action,
    step: Option<i32>,
}

/// The screen that settings and controls go back to.
#[derive(Resource)]
struct Behind(Screen);

fn act(
    mut picks: MessageReader<Picked>,
    screen: Res<State<Screen>>,
    preset: Res<Preset>,
    mut next: ResMut<NextState<Screen>>,
    mut behind: ResMut<Behind>,
    mut settings: ResMut<Settings>,
    mut requests: MessageWriter<Request>,
) {
    for Picked { action, step } in picks.read() {
        // An arrow stops at the end of the range, and a click goes round.
        let stepped = |from: i32, count: i32| step.map_or((from + 1) % count, |step| (from + step).clamp(0, count - 1));
        match action {
            Action::Ask(request) => {
                requests.write(request.clone());
            }
            Action::Open(page) => {
                behind.0 = **screen;
                next.set(*page);
            }
            Action::Back => next.set(behind.0),
            Action::Resume => next.set(Screen::Playing),
            Action::ToCheckpoint => {
                requests.write(Request::Choose(Choice::BackToCheckpoint));
                next.set(Screen::Playing);
            }
            Action::Graphics => {
                settings.preset = Some(Preset::ALL[stepped(*preset as i32, Preset::ALL.len() as i32) as usize])
            }
            Action::Volume => settings.volume = stepped((settings.volume * 10.0).round() as i32, 11) as f32 / 10.0,
            Action::Name(_) => {}
        }
    }
}
