//! A page comes up with a small bounce, and the sound of paper.

use bevy::prelude::*;
use game::{Screen, Settings, names::sounds};
use view::Sound;

use super::{MenuSystems, focus::steer, widgets::Page};
use crate::{Scripted, ShowUi};

const SECONDS: f32 = 0.18;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SinceOpened>();
    app.add_systems(Update, (count.before(steer), bounce.after(MenuSystems)).in_set(ShowUi));
}

/// The real seconds for which this screen has been up.
#[derive(Resource, Default)]
pub(crate) struct SinceOpened(pub f32);

fn count(
    time: Res<Time<Real>>,
    screen: Res<State<Screen>>,
    mut since: ResMut<SinceOpened>,
    mut sounds: MessageWriter<Sound>,
) {
    since.0 = if screen.is_changed() { 0.0 } else { since.0 + time.delta_secs() };
    let is_paper =
        !screen.is_live() && !screen.is_staged() && **screen != Screen::Title && **screen != Screen::LevelEditor;
    sounds.write_batch((screen.is_changed() && is_paper).then(|| Sound::here(sounds::PAGE)));
}

fn bounce(
    (since, settings, scripted): (Res<SinceOpened>, Res<Settings>, Option<Res<Scripted>>),
    screen: Res<State<Screen>>,
    pages: Query<&Children, With<Page>>,
    mut cards: Query<(&Node, &mut UiTransform)>,
) {
    let is_still = settings.comfort.reduced_motion || scripted.is_some() || **screen == Screen::LevelEditor;
    let left = if is_still { 0.0 } else { 1.0 - EaseFunction::BackOut.sample_clamped(since.0 / SECONDS) };
    for card in pages.iter().flatten() {
        let Ok((Node { position_type: PositionType::Relative, .. }, mut place)) = cards.get_mut(*card) else {
            continue;
        };
        place.set_if_neq(UiTransform {
            translation: Val2::px(0.0, 40.0 * left),
            scale: Vec2::splat(1.0 - 0.14 * left),
            ..*place
        });
    }
}
