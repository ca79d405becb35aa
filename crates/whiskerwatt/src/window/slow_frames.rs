//! Offers the next lower preset to a player whose frames are slow.

use bevy::prelude::*;
use game::{Loading, Preset, Screen, Settings, names::notices};
use ui::{LighterPreset, Notice};

/// Seconds of play that are judged together.
const SPELL: f32 = 8.0;
/// In frames a second.
const PLAYABLE: f32 = 28.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, watch);
}

/// Judges the frames of each spell of play, and makes the offer if most were slow.
fn watch(
    (time, screen, loading): (Res<Time<Real>>, Res<State<Screen>>, Res<Loading>),
    (preset, settings): (Res<Preset>, Res<Settings>),
    mut frames: Local<Vec<f32>>,
    mut offer: ResMut<LighterPreset>,
    mut notices: MessageWriter<Notice>,
) {
    if preset.is_changed() {
        offer.0 = None;
        frames.clear();
    }
    if **screen != Screen::Playing || loading.is_under_way() || offer.0.is_some() {
        return;
    }
    frames.push(time.delta_secs());
    if frames.iter().map(|seconds| seconds.min(1.0)).sum::<f32>() < SPELL {
        return;
    }
    // A low cap is the player's own wish.
    let expected = settings.picture.frame_cap.map_or(PLAYABLE, |cap| PLAYABLE.min(cap as f32 * 0.8));
    let slow = frames.iter().filter(|seconds| **seconds > 1.0 / expected).count();
    offer.0 = preset.lighter().filter(|_| slow > frames.len() / 2);
    notices.write_batch(offer.0.map(|_| Notice::Passing(ui::wording(notices::SLOW_FRAMES, &[]))));
    frames.clear();
}
