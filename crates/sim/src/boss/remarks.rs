//! What Amigo shouts, from `content/remarks.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use bevy_ecs::prelude::*;
use serde::Deserialize;

use super::Amigo;
use crate::{Ability, Event, Id, State, event::Events, things::Countdown, tuning::TUNING};

/// The later of two is the more worth saying.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occasion {
    Casts,
    Avoids,
    Hides,
    Hissed,
    Charge,
    Rumble,
    Hurt,
    Blocked,
    Pillar,
    // These cut any other remark short.
    Begins,
    Phase,
    Revived,
    Down,
    Lost,
    Won,
}

static REMARKS: LazyLock<BTreeMap<Occasion, Vec<String>>> = LazyLock::new(|| level::content::parse("remarks.toml"));

#[derive(Default)]
pub(crate) struct Patter {
    /// Until he has finished his last remark.
    breath: Countdown,
    said: BTreeMap<Occasion, usize>,
}

fn occasion(event: &Event, amigo: &Id) -> Option<Occasion> {
    Some(match event {
        Event::Roused { .. } => Occasion::Begins,
        Event::Ability { name: Ability::Charge, .. } => Occasion::Charge,
        Event::Ability { name: Ability::Rumble, .. } => Occasion::Rumble,
        Event::Phase { .. } => Occasion::Phase,
        Event::Goaded { .. } => Occasion::Hissed,
        Event::Guarded { ability: "charge" } => Occasion::Blocked,
        Event::Broke { .. } => Occasion::Pillar,
        Event::Damage { target, .. } if target == amigo => Occasion::Hurt,
        Event::Died { target } if target == amigo => Occasion::Down,
        Event::Died { target } if target.is_player() => Occasion::Lost,
        Event::Respawned { target } if target == amigo => Occasion::Revived,
        Event::Won => Occasion::Won,
        _ => return None,
    })
}

/// He goes through each occasion's lines in turn, and chatters about what he is doing only after a silence.
pub(crate) fn remark(mages: Query<(&Id, &State), With<Amigo>>, mut patter: Local<Patter>, mut events: ResMut<Events>) {
    let (Some((id, state)), tuning) = (mages.iter().next(), &TUNING.amigo) else { return };
    patter.breath.tick();
    let doing = match state {
        State::Cast => Some(Occasion::Casts),
        State::Avoid => Some(Occasion::Avoids),
        State::Hide => Some(Occasion::Hides),
        _ => None,
    };
    let has_finished = *state != State::Down && patter.breath.0 < tuning.silence_seconds;
    let news = events.0.iter().filter_map(|event| occasion(event, id)).max();
    let news = news.filter(|occasion| *occasion >= Occasion::Begins || has_finished);
    let Some(occasion) = news.or(doing.filter(|_| !patter.breath.is_running())) else { return };
    let (lines, said) = (&REMARKS[&occasion], patter.said.entry(occasion).or_default());
    events.push(Event::Remark { source: id.clone(), text: &lines[*said % lines.len()] });
    *said += 1;
    patter.breath = Countdown(tuning.remark_seconds + tuning.silence_seconds);
}
