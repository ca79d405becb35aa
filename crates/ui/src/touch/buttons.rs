//! The round buttons under the right thumb. Each keeps its place, and is there only when it is of use.

use art::music::Danger;
use bevy::prelude::*;
use game::{
    ContentReloaded, Game, Screen,
    controls::{
        CONTROLS,
        touch::{Action, Moment, TouchState},
    },
    input::InputState,
};
use lucide_icons::Icon;
use sim::{Button, herding::Round, town::TownStatus, toys::ToyClue};

use crate::{ShowUi, hud::Prompt, menus::Shutter, theme::*};

/// Seconds for which a button outlasts its moment, so that it does not go from under a thumb.
const LINGER: f32 = 2.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, spawn.run_if(on_message::<ContentReloaded>));
    app.add_systems(Update, show_buttons.in_set(ShowUi));
}

#[derive(Component)]
pub(super) struct ScreenButton {
    pub action: Action,
    moment: Moment,
    seconds_left: f32,
}

#[derive(Component)]
struct Title;

/// The icon on the button for one of a prompt's controls.
pub(crate) fn icon_of(name: &str) -> Option<Icon> {
    let action = Action::named(name)?;
    CONTROLS.touch.buttons.iter().find(|button| button.action == action).map(|button| icon_named(&button.icon))
}

fn spawn(mut commands: Commands, old: Query<Entity, With<ScreenButton>>) {
    old.iter().for_each(|old| commands.entity(old).despawn());
    for button in &CONTROLS.touch.buttons {
        let [(left, right), (top, bottom)] = button.at.to_array().map(|middle| {
            let inset = px(middle.abs() - button.size / 2.0);
            if middle < 0.0 { (inset, auto()) } else { (auto(), inset) }
        });
        let tag = Node { display: Display::None, padding: UiRect::horizontal(px(6)), bottom: px(-6), ..default() };
        let title =
            (Title, pill(floating(tag), INK), children![(bold(&button.title, 16.0, CREAM), TextLayout::no_wrap())]);
        commands.spawn((
            ScreenButton { action: button.action, moment: button.shown, seconds_left: 0.0 },
            Name::new(format!("{:?}", button.action)),
            Node { display: Display::None, left, right, top, bottom, ..disc(button.size, 3.0) },
            (BorderColor::all(INK.with_alpha(0.8)), GlobalZIndex(1)),
            children![icon(icon_named(&button.icon), button.size * 0.48, INK), title],
        ));
    }
}

fn has_come(moment: Moment, game: &Game) -> bool {
    let (now, player) = (game.now(), game.now().player());
    match moment {
        Moment::Always => true,
        Moment::Offer => now.prompt().is_some(),
        Moment::Armed => player.charge().is_some(),
        Moment::Fight => view::danger_in(now) >= Danger::Fight && !now.has::<Round>(),
        Moment::Dark => {
            player.flashlight().is_some()
                || now.has::<ToyClue>()
                || now.sky().map_or(game.level().is_dark(), |sky| sky.now.is_night())
        }
        Moment::Roaches => game.sim().probes().is_some(),
        Moment::Herding => {
            let has_strays = now.part::<TownStatus>().is_some_and(|town| town.leading.near > 0);
            (now.has::<Round>() || now.has::<ToyClue>() || has_strays) && player.charge().is_some()
        }
        Moment::Photo | Moment::Asked => false,
    }
}

fn show_buttons(
    (time, screen, game): (Res<Time<Real>>, Res<State<Screen>>, Res<Game>),
    (touch, input, shutter): (Res<TouchState>, Res<InputState>, Res<Shutter>),
    prompt: Single<&Prompt>,
    mut buttons: Query<(&mut ScreenButton, &mut Node, &mut BackgroundColor)>,
    mut titles: Query<&mut Node, (With<Title>, Without<ScreenButton>)>,
    mut shows_all: Local<bool>,
) {
    let is_playing = touch.is_in_use && **screen == Screen::Playing;
    *shows_all = is_playing && *shows_all != touch.pressed.contains(&Action::More);
    titles.iter_mut().for_each(|mut title| show(&mut title, *shows_all));
    let prompted: Vec<_> = prompt.controls().filter_map(Action::named).collect();
    for (mut button, mut node, mut colour) in &mut buttons {
        let is_on = touch.held.contains(&button.action)
            || matches!(button.action, Action::Button(it) if input.is_down(it))
            || button.action == Action::More && *shows_all;
        let is_prompted = prompted.contains(&button.action);
        let is_wanted = is_playing && (is_on || is_prompted || has_come(button.moment, &game));
        let lingers = is_playing && button.moment != Moment::Asked;
        button.seconds_left =
            if is_wanted { LINGER } else { (button.seconds_left - time.delta_secs()) * f32::from(lingers) };
        let is_shown = match button.moment {
            Moment::Photo => touch.is_in_use && **screen == Screen::Photo && !shutter.is_open(),
            // A jump skips the opening.
            _ if game.now().player().state.is_in_opening() => {
                is_playing && matches!(button.action, Action::Pause | Action::Button(Button::Jump))
            }
            _ => button.seconds_left > 0.0 || *shows_all,
        };
        show(&mut node, is_shown);
        let fill = if is_on {
            GINGER
        } else if is_prompted {
            SPARK.mix(&CREAM, 0.45)
        } else {
            CREAM.with_alpha(0.55)
        };
        colour.set_if_neq(BackgroundColor(fill));
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn every_button_of_the_game_but_run_has_an_icon_and_a_place_of_its_own() {
        let all = &CONTROLS.touch.buttons;
        for button in Button::VARIANTS {
            assert_eq!(all.iter().any(|it| it.action == Action::Button(*button)), *button != Button::Run, "{button:?}");
        }
        let place = |at: Vec2| at.rem_euclid(vec2(1100.0, 720.0));
        for (index, one) in all.iter().enumerate() {
            assert!(Icon::try_from(one.icon.as_str()).is_ok(), "{}", one.icon);
            for other in all[..index].iter().filter(|it| (it.shown == Moment::Photo) == (one.shown == Moment::Photo)) {
                let gap = place(one.at).distance(place(other.at)) - (one.size + other.size) / 2.0;
                assert!(gap > 0.0, "{:?} overlaps {:?}", one.action, other.action);
            }
        }
    }
}
