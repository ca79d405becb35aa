//! A colour for each part: from a palette, or any other by three sliders.

use bevy::prelude::*;
use game::names::{WordId, words};
use level::{
    design::{Channel, Design, Dye, Part},
    wardrobe::WARDROBE,
};
use strum::VariantArray;

use super::{Editor, change_to};
use crate::{
    menus::{
        handlers::{Turn, on_pick, on_turn},
        pictures::{label, tile},
        pointer::Surface,
        widgets::{arrow, item},
    },
    text::word,
    theme::*,
};

/// A patch of a part's colour.
#[derive(Component)]
pub(super) struct Swatch(Part);

/// Its child is its knob.
#[derive(Component)]
pub(super) struct Track(Channel);

impl Editor {
    fn part(&self) -> Part {
        self.open_part.filter(|part| self.design.shows(*part)).unwrap_or(Part::Fur)
    }

    /// The right eye goes with the left, until it has a colour of its own.
    fn dyed(&self, dye: Dye) -> Design {
        let mut design = self.design;
        if self.part() == Part::LeftEye && design[Part::LeftEye] == design[Part::RightEye] {
            design[Part::RightEye] = dye;
        }
        design[self.part()] = dye;
        design
    }

    fn slide_to(&mut self, channel: Channel, step: f32) {
        let mut dye = self.design[self.part()];
        dye[channel] = step.round().clamp(0.0, f32::from(channel.steps() - 1)) as u8;
        self.change(self.dyed(dye), Some((self.part(), channel)));
    }
}

fn blob(size: f32, dye: Dye) -> impl Bundle {
    let node = Node { border: UiRect::all(px(2)), border_radius: BorderRadius::MAX, ..sized(size, size) };
    (node, BackgroundColor(paint(dye.colour())), BorderColor::all(INK))
}

fn slider(channel: Channel, title: WordId) -> impl Bundle {
    let nudge = move |In(turn): In<Turn>, mut editor: ResMut<Editor>| {
        let from = f32::from(editor.design[editor.part()][channel]);
        editor.bypass_change_detection().slide_to(channel, from + turn.step.unwrap_or(0) as f32);
    };
    let knob = (
        Node { top: px(1), margin: UiRect::left(px(-14)), ..disc(28.0, 5.0) },
        BorderColor::all(CREAM),
        Outline::new(px(2.5), px(0), INK),
    );
    let track = Node {
        flex_grow: 1.0,
        height: px(30),
        margin: UiRect::horizontal(px(12)),
        border_radius: BorderRadius::all(px(8)),
        ..default()
    };
    let parts = children![
        (label(word(title), 18.0), Node { width: px(96), ..default() }),
        arrow(-1, 24.0),
        (Track(channel), Surface::default(), track, BackgroundGradient::default(), children![knob]),
        arrow(1, 24.0),
    ];
    (item(on_turn(nudge), Node { padding: UiRect::axes(px(12), px(7)), ..row(4.0) }), parts)
}

pub(super) fn fill(page: &mut ChildSpawnerCommands, editor: &Editor) {
    let (own, open) = (editor.design, editor.part());
    page.spawn(grid(RepeatedGridTrack::flex(5, 1.0), 6.0)).with_children(|grid| {
        for part in Part::VARIANTS.iter().copied().filter(|part| own.shows(*part)) {
            let handler = on_pick(move |mut editor: ResMut<Editor>| editor.open_part = Some(part));
            grid.spawn((
                tile(handler, part == open),
                children![(blob(38.0, own[part]), Swatch(part)), label(part.title(), 16.0)],
            ));
        }
    });
    page.spawn(pill(Node { height: px(4), flex_shrink: 0.0, ..default() }, TOAST));
    let eyes: Vec<_> = WARDROBE.eyes.iter().map(|eyes| eyes.colour).collect();
    page.spawn(grid(RepeatedGridTrack::flex(12, 1.0), 4.0)).with_children(|grid| {
        for dye in if matches!(open, Part::LeftEye | Part::RightEye) { &eyes } else { &WARDROBE.palette } {
            grid.spawn((tile(change_to(editor.dyed(*dye)), *dye == own[open]), children![blob(42.0, *dye)]));
        }
    });
    for (channel, title) in Channel::ALL.into_iter().zip([words::HUE, words::SATURATION, words::LIGHTNESS]) {
        page.spawn(slider(channel, title));
    }
}

pub(super) fn drag_sliders(tracks: Query<(&Track, &Surface)>, mut editor: ResMut<Editor>) {
    for (Track(channel), surface) in &tracks {
        let Some(at) = surface.held else { continue };
        editor.bypass_change_detection().slide_to(*channel, at.x * f32::from(channel.steps() - 1));
    }
}

/// A slider changes these without the page being built again, which would let go of it.
pub(super) fn show_colours(
    editor: Res<Editor>,
    mut swatches: Query<(&Swatch, &mut BackgroundColor)>,
    mut tracks: Query<(&Track, &mut BackgroundGradient, &Children)>,
    mut knobs: Query<&mut Node>,
) {
    const STOPS: u8 = 12;
    let dye = editor.design[editor.part()];
    for (Swatch(part), mut colour) in &mut swatches {
        colour.set_if_neq(paint(editor.design[*part].colour()).into());
    }
    for (Track(channel), mut gradient, parts) in &mut tracks {
        let stops =
            (0..=STOPS).map(|stop| paint(dye.with(*channel, f32::from(stop) / f32::from(STOPS)).colour()).into());
        gradient.set_if_neq(LinearGradient::to_right(stops.collect()).into());
        let Ok(knob) = knobs.get_mut(parts[0]) else { continue };
        knob.map_unchanged(|knob| &mut knob.left).set_if_neq(percent(dye.share(*channel) * 100.0));
    }
}
