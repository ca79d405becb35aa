//! What Amigo shouts, from `content/remarks.toml`.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::content::Reloadable;
use serde::Deserialize;

use super::{BossEvent, amigo::Amigo, ninja::Ability, tuning::BOSS};
use crate::{
    engine::{Countdown, Events, GameEvent, Id, OrderedQuery, ThingState},
    mechanics::{Attack, HealthEvent},
    player::{PlayerEvent, ProgressEvent},
};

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

static REMARKS: Reloadable<BTreeMap<Occasion, Vec<String>>> = Reloadable::new(|| level::content::parse("remarks.toml"));

#[derive(Default)]
pub(crate) struct RemarkHistory {
    /// Until he has finished his last remark.
    breath: Countdown,
    said: BTreeMap<Occasion, usize>,
}

fn occasion(event: &GameEvent, amigo: &Id) -> Option<Occasion> {
    let of_the_fight = || match event.get()? {
        BossEvent::Roused { .. } => Some(Occasion::Begins),
        BossEvent::Ability { name: Ability::Charge, .. } => Some(Occasion::Charge),
        BossEvent::Ability { name: Ability::Rumble, .. } => Some(Occasion::Rumble),
        BossEvent::Phase { .. } => Some(Occasion::Phase),
        BossEvent::Goaded { .. } => Some(Occasion::Hissed),
        _ => None,
    };
    let of_wounds = || match event.get()? {
        HealthEvent::Broke { .. } => Some(Occasion::Pillar),
        HealthEvent::Damage { target, .. } if target == amigo => Some(Occasion::Hurt),
        HealthEvent::Died { target } if target == amigo => Some(Occasion::Down),
        HealthEvent::Died { target } if target.is_player() => Some(Occasion::Lost),
        HealthEvent::Respawned { target } if target == amigo => Some(Occasion::Revived),
        _ => None,
    };
    match (event.get(), event.get()) {
        (Some(PlayerEvent::Guarded { ability, .. }), _) if *ability == Attack::CHARGE.name => Some(Occasion::Blocked),
        (_, Some(ProgressEvent::Won)) => Some(Occasion::Won),
        _ => of_the_fight().or_else(of_wounds),
    }
}

/// He goes through each occasion's lines in turn, and chatters about what he is doing only after a silence.
pub(crate) fn remark(
    mages: OrderedQuery<(&Id, &ThingState), With<Amigo>>,
    mut history: Local<RemarkHistory>,
    mut events: ResMut<Events>,
) {
    let (Some((id, state)), tuning) = (mages.iter().next(), &BOSS.amigo) else { return };
    history.breath.tick();
    let doing = match *state {
        ThingState::CAST => Some(Occasion::Casts),
        ThingState::AVOID => Some(Occasion::Avoids),
        ThingState::HIDE => Some(Occasion::Hides),
        _ => None,
    };
    let has_finished = *state != ThingState::DOWN && history.breath.0 < tuning.silence_seconds;
    let news = events.0.iter().filter_map(|event| occasion(event, id)).max();
    let news = news.filter(|occasion| *occasion >= Occasion::Begins || has_finished);
    let Some(occasion) = news.or(doing.filter(|_| !history.breath.is_running())) else { return };
    let (lines, said) = (&REMARKS[&occasion], history.said.entry(occasion).or_default());
    events.push(BossEvent::Remark { source: id.clone(), text: &lines[*said % lines.len()] });
    *said += 1;
    history.breath = Countdown(tuning.remark_seconds + tuning.silence_seconds);
}
