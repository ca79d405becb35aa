//! Decides when the game is saved, and has that done away from the frame.

use bevy::{
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
    window::ExitSystems,
};
use game::{Game, Happened, Loading, Screen, controls::HasFocus, names::notices};
use level::props::{self, ItemSort};
use sim::{
    GameEvent, PlayerEvent, ProgressEvent, story::StoryEvent, talk::TalkEvent, town::TownEvent, valley::ValleyEvent,
};
use ui::{Notice, wording};

use super::trouble;
use crate::store::{Autosave, OpenSlot, Unsaved};

/// Seconds from one timed save to the next.
const EVERY: f32 = 20.0;
/// The ticks by which the state that a sudden end would write may lag behind the game.
const FRESH_WITHIN: u64 = 6;

pub fn plugin(app: &mut App) {
    app.init_resource::<Autosaver>().add_systems(PostUpdate, save_when_due);
    let hand_over_last_state = |mut saver: ResMut<Autosaver>, game: Res<Game>| saver.update(&game);
    app.add_systems(Last, hand_over_last_state.run_if(on_message::<AppExit>).after(ExitSystems));
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Occasion {
    /// The player hears nothing of it, unless it is the first to fail.
    Timer,
    Moment,
}

#[derive(Resource, Default)]
pub struct Autosaver {
    autosave: Autosave,
    has_a_slot: bool,
    /// The tick of the last state that was handed over.
    handed_over: u64,
    seconds_since: f32,
    due: Option<Occasion>,
    writing: Option<(Task<Result<bool, Unsaved>>, Occasion)>,
    is_failing: bool,
}

/// Every orderly end drops the world. So do Cmd-Q on macOS, a fault of the graphics driver and a panic, which allow no
/// further frame.
impl Drop for Autosaver {
    fn drop(&mut self) {
        self.autosave.write_in_haste();
    }
}

impl Autosaver {
    pub fn shared(&self) -> Autosave {
        self.autosave.clone()
    }

    /// For a game at its first tick. Without a slot, nothing is saved.
    pub fn begin(&mut self, slot: Option<OpenSlot>) {
        (self.has_a_slot, self.handed_over, self.seconds_since) = (slot.is_some(), 0, 0.0);
        (self.due, self.writing, self.is_failing) = (None, None, false);
        self.autosave.switch_to(slot);
    }

    /// For a game that goes on in the same slot, with its ticks counted from 0 again.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "only a desktop reloads its content"))]
    pub fn restart(&mut self) {
        self.handed_over = 0;
    }

    fn update(&mut self, game: &Game) {
        if self.has_a_slot && std::mem::replace(&mut self.handed_over, game.sim().tick()) != game.sim().tick() {
            game.sim().save().into_iter().for_each(|state| self.autosave.update(state));
        }
    }

    pub fn save_now(&mut self, game: &Game) -> impl Future<Output = Result<bool, Unsaved>> + use<> {
        self.update(game);
        self.autosave.write()
    }

    #[cfg(test)]
    pub fn is_busy(&self) -> bool {
        self.due.is_some() || self.writing.is_some()
    }
}

fn is_worth_keeping(event: &GameEvent, game: &Game) -> bool {
    let is_progress = event.get().is_some_and(|event| match event {
        ProgressEvent::Took { item, .. } => {
            props::items().get(item).is_none_or(|item| !matches!(item.sort, ItemSort::Food | ItemSort::Herb))
        }
        ProgressEvent::Entered { name } => game.level().name.as_ref() == Some(name),
        ProgressEvent::Won => true,
    });
    is_progress
        || matches!(
            event.get(),
            Some(PlayerEvent::Checkpoint { .. } | PlayerEvent::Named { .. } | PlayerEvent::Dressed { .. })
        )
        || matches!(event.get(), Some(ValleyEvent::Noted { .. } | ValleyEvent::TimePassed))
        || matches!(event.get(), Some(TownEvent::Settled { .. } | TownEvent::Made { .. }))
        || matches!(event.get(), Some(TalkEvent::TalkEnded { .. }))
        || matches!(event.get(), Some(StoryEvent::Sighted { .. }))
}

fn save_when_due(
    (time, game, loading): (Res<Time<Real>>, Res<Game>, Res<Loading>),
    (screen, focus): (Res<State<Screen>>, Res<HasFocus>),
    mut happened: MessageReader<Happened>,
    saver: ResMut<Autosaver>,
    mut notices: MessageWriter<Notice>,
) {
    let saver = saver.into_inner();
    let has_stopped = screen.is_changed() && !screen.is_live() || focus.is_changed() && !focus.0;
    let is_a_moment = happened.read().filter(|event| is_worth_keeping(event, &game)).count() > 0 || has_stopped;
    saver.seconds_since += time.delta_secs();
    let timer = (saver.seconds_since >= EVERY).then_some(Occasion::Timer);
    saver.due = saver.due.max(timer).max(is_a_moment.then_some(Occasion::Moment));
    let is_stale = saver.due.is_some() || !screen.is_live() || game.sim().tick() >= saver.handed_over + FRESH_WITHIN;
    // A tick that leaves a level is not over until the next one has loaded.
    if is_stale && !loading.rules {
        saver.update(&game);
    }

    if let Some((task, occasion)) = &mut saver.writing {
        let (Some(outcome), is_told) = (check_ready(task), *occasion == Occasion::Moment) else { return };
        match &outcome {
            Ok(true) if is_told || saver.is_failing => _ = notices.write(Notice::Quiet(wording(notices::SAVED, &[]))),
            Err(unsaved) if is_told || !saver.is_failing => _ = notices.write(trouble(unsaved.notice())),
            _ => {}
        }
        (saver.writing, saver.is_failing) = (None, outcome.is_err());
    }
    if let Some(occasion) = saver.due.take() {
        let autosave = saver.shared();
        saver.writing = Some((IoTaskPool::get().spawn(async move { autosave.write().await }), occasion));
        saver.seconds_since = 0.0;
    }
}
