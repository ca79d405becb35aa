//! What a menu's item does when it is picked: a one-shot system, given where the item is made.

use std::{any::TypeId, sync::Arc};

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use game::Screen;

use crate::Request;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ScreenHistory>();
    for start in [Screen::Title, Screen::Playing, Screen::LevelEditor] {
        app.add_systems(OnEnter(start), |mut history: ResMut<ScreenHistory>| history.0.clear());
    }
}

/// Every item that can have the focus has one.
#[derive(Component, Clone)]
pub(crate) struct Handler {
    run: Arc<dyn Fn(&mut World, Turn) + Send + Sync>,
    /// That of its system. A page that is built again keeps the focus on an item of the same sort.
    pub(super) sort: TypeId,
    /// Whether left and right turn it, rather than move the focus.
    pub(super) is_dial: bool,
    /// Whether its page stays as it is, so that a slow frame's later presses are for that page too.
    pub(super) repeats: bool,
}

/// For a button.
pub(crate) fn on_pick<S, M: 'static>(system: S) -> Handler
where
    S: IntoSystem<(), (), M> + Clone + Send + Sync + 'static,
{
    let run =
        move |world: &mut World, _| world.run_system_once(system.clone()).unwrap_or_else(|cause| error!("{cause}"));
    Handler { run: Arc::new(run), sort: TypeId::of::<S>(), is_dial: false, repeats: false }
}

/// For a dial, which is an item with a value that left and right change.
pub(crate) fn on_turn<S, M: 'static>(system: S) -> Handler
where
    S: IntoSystem<In<Turn>, (), M> + Clone + Send + Sync + 'static,
{
    let run = move |world: &mut World, turn| {
        world.run_system_once_with(system.clone(), turn).unwrap_or_else(|cause| error!("{cause}"))
    };
    Handler { run: Arc::new(run), sort: TypeId::of::<S>(), is_dial: true, repeats: true }
}

impl Handler {
    pub fn and(self, next: Self) -> Self {
        let first = self.run.clone();
        let run = move |world: &mut World, turn| {
            first(world, turn);
            (next.run)(world, turn);
        };
        Self { run: Arc::new(run), ..self }
    }

    /// For a button that leaves its page as it is, such as a letter of a name.
    pub fn repeating(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// As if its item had been picked.
    pub fn pick(&self, commands: &mut Commands) {
        self.queue(commands, Turn { step: None });
    }

    pub(super) fn queue(&self, commands: &mut Commands, turn: Turn) {
        let run = self.run.clone();
        commands.queue(move |world: &mut World| run(world, turn));
    }
}

pub(crate) fn send<M: Message + Clone>(message: M) -> Handler {
    on_pick(move |mut messages: MessageWriter<M>| {
        messages.write(message.clone());
    })
}

/// Makes a choice in the game, and goes back to it.
pub(crate) fn choose(choice: sim::Choice) -> Handler {
    resume().and(send(Request::Choose(choice)))
}

pub(crate) fn resume() -> Handler {
    on_pick(|mut next: ResMut<NextState<Screen>>| next.set(Screen::Playing))
}

pub(crate) fn open_page(page: Screen) -> Handler {
    on_pick(
        move |screen: Res<State<Screen>>, mut history: ResMut<ScreenHistory>, mut next: ResMut<NextState<Screen>>| {
            history.0.push(**screen);
            next.set(page);
        },
    )
}

pub(crate) fn go_back() -> Handler {
    on_pick(|mut history: ResMut<ScreenHistory>, mut next: ResMut<NextState<Screen>>| next.set(history.back()))
}

/// The screens that led to this one.
#[derive(Resource, Default)]
pub(crate) struct ScreenHistory(Vec<Screen>);

impl ScreenHistory {
    pub fn back(&mut self) -> Screen {
        self.0.pop().unwrap_or(Screen::Playing)
    }

    /// For a page of the title that may be come to from elsewhere.
    pub fn begin_at_the_title(&mut self) {
        self.0 = vec![Screen::Title];
    }
}

/// A dial was chosen, or nudged by `step` to the left (-1) or the right (1).
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    pub step: Option<i32>,
}

impl Turn {
    /// The next of `count` values on a scale. An arrow stops at its end, and a click goes round.
    pub fn along(&self, from: i32, count: i32) -> i32 {
        self.step.map_or((from + 1) % count, |step| (from + step).clamp(0, count - 1))
    }

    /// The next of some choices that go round.
    pub fn among<T: PartialEq + Clone>(&self, from: &T, all: &[T]) -> T {
        let at = all.iter().position(|choice| choice == from).unwrap_or(0);
        all[self.round(at, all.len())].clone()
    }

    /// The next of `count` places that go round.
    pub fn round(&self, from: usize, count: usize) -> usize {
        (from as i32 + self.step.unwrap_or(1)).rem_euclid(count as i32) as usize
    }
}
