//! The level editor's screen. The `editor` crate decides what each press does to the level.

mod layout;
mod marks;
mod palette;
mod panel;
mod pointing;
mod status;
mod typing;

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use editor::{Action, LevelEditor, Target, Tool, Tutorial};
use game::{Screen, names::sounds};
use level::Level;
use view::{PlanCamera, PlanMode, Sketch, Sound};

use crate::{
    menus::{
        MenuSystems,
        handlers::{Handler, on_pick},
        widgets::clear_page,
    },
    placing::{Pointer, UsePointer},
};

pub(super) fn plugin(app: &mut App) {
    let is_open = || in_state(Screen::LevelEditor).and_then(resource_exists::<Editing>);
    let rebuild = (clear_page, layout::open).chain().run_if(is_stale);
    let systems = (
        (pointing::act, pointing::use_shortcuts).chain().in_set(UsePointer),
        rebuild,
        marks::sketch,
        marks::tag,
        status::refresh,
    );
    app.init_resource::<Cards>().add_plugins(typing::plugin);
    app.add_systems(Update, systems.chain().run_if(is_open()).in_set(MenuSystems));
    app.add_systems(Update, pointing::come_back.in_set(MenuSystems));
    app.add_systems(OnEnter(Screen::LevelEditor), rise.run_if(resource_exists::<Editing>));
    app.add_systems(OnExit(Screen::LevelEditor), |mut sketch: ResMut<Sketch>| *sketch = default());
}

/// It is there for as long as a level is open in the editor, whether or not that is being tried.
#[derive(Resource, Deref, DerefMut)]
pub struct Editing {
    #[deref]
    editor: LevelEditor,
    /// Kept here while the level is tried.
    pub camera: Option<PlanCamera>,
    /// The cards and the marks are hidden while its picture is taken.
    pub is_posing: bool,
    /// The level is not loaded again until there is a lull.
    pub is_typing: bool,
    /// Whether the last try at saving failed.
    pub is_unsaved: bool,
}

impl Editing {
    pub fn new(editor: LevelEditor) -> Self {
        Self { editor, camera: None, is_posing: false, is_typing: false, is_unsaved: false }
    }
}

/// What the cards have open. It counts as changed only when they must be built again.
#[derive(Resource, Default)]
struct Cards {
    tab: usize,
    search: String,
    palette_page: usize,
    /// What the panel lists in place of the selection's fields.
    list: Option<panel::List>,
    panel_page: usize,
}

fn rise(editing: ResMut<Editing>, mut plan: ResMut<PlanMode>, mut pointer: ResMut<Pointer>, mut cards: ResMut<Cards>) {
    if plan.0.is_some() {
        return;
    }
    let Editing { editor, camera, .. } = editing.into_inner();
    let start = editor
        .level
        .thing(level::Thing::PLAYER_ID)
        .map_or((Vec3::ZERO, 0.0), |it| (it.offset(Vec3::Z * 2.0), it.facing));
    if camera.is_none() {
        *cards = default();
    }
    (plan.0, *pointer) = (camera.take().or(Some(PlanCamera::free(start.0, start.1, &editor.level))), default());
}

fn is_stale(
    (screen, editing): (Res<State<Screen>>, Option<Res<Editing>>),
    cards: Res<Cards>,
    mut last: Local<Option<(Weak<Level>, Target, Tool, Option<Tutorial>, bool)>>,
) -> bool {
    let Some(editing) = editing else { return false };
    let now = (
        Arc::downgrade(&editing.level),
        editing.selected.clone(),
        editing.tool.clone(),
        editing.tutorial,
        editing.is_posing,
    );
    let is_same = last
        .as_ref()
        .is_some_and(|was| was.0.ptr_eq(&now.0) && (&was.1, &was.2, was.3, was.4) == (&now.1, &now.2, now.3, now.4));
    *last = Some(now);
    !is_same || screen.is_changed() || cards.is_changed()
}

/// A button that can do nothing now says so by its sound.
fn act(action: Action) -> Handler {
    let act = move |mut editing: ResMut<Editing>, mut sounds: MessageWriter<Sound>| {
        sounds.write_batch((!editing.act(action.clone())).then(|| Sound::here(sounds::WRONG)));
    };
    on_pick(act).repeating()
}

fn take_up(tool: Tool) -> Handler {
    on_pick(move |mut editing: ResMut<Editing>| editing.take_up(tool.clone()))
}
