//! The animals' voices, and the feathers that fly.

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use level::{
    animals::{self, Answer, Species},
    kinds::Poke,
};
use sim::{
    Id,
    animals::{AnimalEvent, AnimalStatus},
};

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
}

fn react(event: &AnimalEvent, show: &mut Feedback) {
    let (AnimalEvent::Reacted { source, .. } | AnimalEvent::Cried { source } | AnimalEvent::Butted { source, .. }) =
        event;
    let Some((species, is_afloat, semitones)) = about(source, show) else { return };
    let (voice, burst) = (Some(&species.voice), Some(&species.burst));
    show.on(source);
    if matches!(event, AnimalEvent::Reacted { poke: Some(Poke::Laser | Poke::Shock), .. }) {
        show.flash(1.0).burst(bursts::SMOKE);
    }
    match event {
        AnimalEvent::Butted { .. } => {
            show.on_player().sound(sounds::THUMP).burst(bursts::STARS).gesture(clips::BONK).jolt(0.5)
        }
        AnimalEvent::Cried { .. } | AnimalEvent::Reacted { answer: Answer::Call, .. } => {
            show.note(voice, semitones).gesture(clips::MEOW)
        }
        AnimalEvent::Reacted { answer, .. } => match answer {
            Answer::Flee | Answer::Leap => show.note(voice, semitones + 3.0).named_burst(burst),
            Answer::Fly => show.note(voice, semitones + 2.0).sound(sounds::FLAP).named_burst(burst),
            Answer::Hide if is_afloat => show.sound(sounds::SPLASH).burst(bursts::SPLASH).ripple(),
            Answer::Butt => show.note(voice, semitones - 3.0).burst(bursts::ANGER),
            Answer::Faint => show.note(voice, semitones - 4.0).burst(bursts::STARS),
            Answer::Approach | Answer::Roll => show.note(voice, semitones).burst(bursts::LOVE),
            Answer::Chase | Answer::Hide => show.note(voice, semitones + 1.0),
            Answer::Stare | Answer::Sidle | Answer::Call => show,
        },
    };
}

/// Its species, whether it floats, and how much higher its voice is for being small.
fn about(id: &Id, show: &Feedback) -> Option<(&'static Species, bool, f32)> {
    let thing = show.game.now().get(id.as_str())?;
    let status = thing.part::<AnimalStatus>()?;
    let species = animals::all().get(status.species)?;
    Some((species, status.is_afloat, (6.0 * (species.scale / thing.appearance()?.size).log2()).clamp(-12.0, 12.0)))
}
