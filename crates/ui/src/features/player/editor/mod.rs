//! The cat editor: a cat that the player turns, beside tabs of all that can be changed about it.

mod colours;
mod presets;
mod sharing;
mod traits;

use bevy::prelude::*;
use game::{
    Game, Screen,
    names::{clips, words},
};
use level::{
    design::{Channel, Design, Part, Trait},
    noise,
    wardrobe::Look,
};
use lucide_icons::Icon;
use serde::Deserialize;
use sim::Choice;
use strum::VariantArray;
use view::{Portrait, PortraitSubject, Sound, voice_of};

use crate::{
    Request,
    menus::{
        MenuSystems,
        focus::{FirstFocus, WayOut},
        handlers::{Handler, Turn, go_back, on_pick, on_turn},
        pictures::{THREE_QUARTERS, clear_portrait, turntable},
        widgets::{clear_page, entry, is_stale, page, small_entry, tabs},
    },
    text::TEXT,
    theme::*,
};

/// That of what is under the tabs.
const SIZE: Vec2 = vec2(650.0, 462.0);
const MIRROR: f32 = 340.0;

pub(super) fn plugin(app: &mut App) {
    let rebuild = (clear_page, open).chain().run_if(is_stale::<Editor>(Screen::Editor));
    let systems =
        (sharing::take_pasted, colours::drag_sliders, rebuild, colours::show_colours, sharing::show_code, show_cat);
    app.init_resource::<Editor>().init_resource::<sharing::Pasting>();
    app.add_systems(OnEnter(Screen::Editor), begin).add_systems(OnExit(Screen::Editor), clear_portrait);
    app.add_systems(Update, systems.chain().run_if(in_state(Screen::Editor)).in_set(MenuSystems));
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum EditorTab {
    #[default]
    Breeds,
    Coats,
    Body,
    Markings,
    White,
    Colours,
}

/// It counts as changed only when the page must be built again.
#[derive(Resource, Default)]
pub struct Editor {
    pub tab: EditorTab,
    design: Design,
    /// What Undo goes back through.
    history: Vec<Design>,
    /// The slider that made the last change. A run of such changes is undone at once.
    last_slider: Option<(Part, Channel)>,
    /// The trait whose options are shown, and the part that is being coloured. Without one, it is the tab's first.
    open_trait: Option<Trait>,
    open_part: Option<Part>,
    /// What came of copying or pasting.
    message: Option<&'static str>,
}

impl Editor {
    fn change(&mut self, design: Design, slider: Option<(Part, Channel)>) {
        if design != self.design {
            let goes_on = std::mem::replace(&mut self.last_slider, slider) == slider && slider.is_some();
            self.history.extend((!goes_on).then_some(self.design));
            (self.design, self.message) = (design, None);
        }
    }

    fn undo(&mut self) {
        (self.design, self.last_slider, self.message) = (self.history.pop().unwrap_or(self.design), None, None);
    }
}

fn change_to(design: Design) -> Handler {
    on_pick(move |mut editor: ResMut<Editor>| editor.change(design, None))
}

fn begin(game: Res<Game>, mut editor: ResMut<Editor>, mut portrait: ResMut<Portrait>) {
    *editor = Editor { design: game.sim().progress().look.design(), ..default() };
    portrait.turn = Some(THREE_QUARTERS);
}

fn finish(game: Res<Game>, editor: Res<Editor>, mut requests: MessageWriter<Request>) {
    let look = &game.sim().progress().look;
    if editor.design != look.design() {
        requests.write(Request::Choose(Choice::Wear(Look { design: Some(editor.design.tidied()), ..look.clone() })));
    }
}

fn surprise(time: Res<Time<Real>>, mut editor: ResMut<Editor>) {
    let mut rolls = ivec3(time.elapsed().as_millis() as i32, editor.history.len() as i32, 0);
    let design = Design::random(|count| {
        rolls.z += 1;
        (noise::hash(rolls) * count as f32) as usize % count
    });
    editor.change(design, None);
}

fn meow(editor: Res<Editor>, mut portrait: ResMut<Portrait>, mut sounds: MessageWriter<Sound>) {
    portrait.gesture = Some(clips::MEOW);
    sounds.write(Sound::here(voice_of(&editor.design)));
}

fn turn_tab(In(turn): In<Turn>, mut editor: ResMut<Editor>) {
    editor.tab = turn.among(&editor.tab, EditorTab::VARIANTS);
}

fn show_cat(editor: Res<Editor>, mut portrait: ResMut<Portrait>) {
    portrait.subject = Some(PortraitSubject::Cat(Look::of(editor.design)));
}

fn open(mut commands: Commands, editor: Res<Editor>, portrait: Res<Portrait>) {
    let tools = children![
        small_entry(on_pick(surprise).and(on_pick(meow)), Icon::Dices, words::SHUFFLE),
        small_entry(on_pick(|mut editor: ResMut<Editor>| editor.undo()), Icon::Undo2, words::UNDO),
        small_entry(on_pick(sharing::copy), Icon::Copy, words::COPY_CODE),
        small_entry(on_pick(sharing::paste), Icon::ClipboardPaste, words::PASTE_CODE),
    ];
    let done = (entry(on_pick(finish).and(go_back()), Icon::Check, words::DONE), FirstFocus(0), WayOut);
    let left = (
        Node { width: px(MIRROR + 11.0), justify_content: JustifyContent::SpaceBetween, ..column(6.0) },
        children![turntable(&portrait, MIRROR), (grid(RepeatedGridTrack::flex(2, 1.0), 6.0), tools), done],
    );
    let (tab, titles) = (editor.tab, EditorTab::VARIANTS.iter().map(|tab| TEXT.editor_tabs[tab].as_str()));
    let mut contents = commands.spawn(Node { width: px(SIZE.x), height: px(SIZE.y), ..column(8.0) });
    contents.with_children(|page| match tab {
        EditorTab::Breeds => presets::list_breeds(page, editor.design),
        EditorTab::Coats => presets::list_coats(page, editor.design),
        EditorTab::Body => traits::fill(page, &editor, &traits::OF_THE_BODY),
        EditorTab::Markings => traits::fill(page, &editor, &traits::MARKINGS),
        EditorTab::White => traits::fill(page, &editor, &Trait::WHITES),
        EditorTab::Colours => colours::fill(page, &editor),
    });
    let contents = contents.id();
    let mut right = commands.spawn(column(8.0));
    right.with_children(|right| _ = right.spawn(tabs(on_turn(turn_tab), titles, tab as usize)).insert(FirstFocus(1)));
    let right = right.add_child(contents).id();
    let halves = Children::spawn((Spawn(left), WithOneRelated(right)));
    let halves = (Node { align_items: AlignItems::Stretch, ..row(14.0) }, halves);
    commands.spawn(page(Screen::Editor, words::EDITOR, children![halves, sharing::code_line()]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_goes_back_a_change_at_a_time_and_a_slider_s_run_is_one_change() {
        let mut editor = Editor::default();
        let dyed = |channel, share| {
            let mut design = Design::default();
            design[Part::Fur] = design[Part::Fur].with(channel, share);
            design
        };
        [0.3, 0.4, 0.5]
            .into_iter()
            .for_each(|hue| editor.change(dyed(Channel::Hue, hue), Some((Part::Fur, Channel::Hue))));
        [0.1, 0.2, 0.2].into_iter().for_each(|share| editor.change(dyed(Channel::Lightness, share), None));
        for wanted in [dyed(Channel::Lightness, 0.1), dyed(Channel::Hue, 0.5), Design::default(), Design::default()] {
            editor.undo();
            assert_eq!(editor.design, wanted);
        }
    }

    #[test]
    fn every_trait_is_on_one_tab() {
        let mut listed = [&traits::OF_THE_BODY[..], &traits::MARKINGS, &Trait::WHITES].concat();
        listed.sort();
        assert_eq!(listed, Trait::VARIANTS);
    }
}
