//! The meshes of the town's props, in each dye and detail that has been needed.

use std::collections::BTreeMap;

use art::{
    Detail,
    props::{Paintwork, PropMeshes, build_with},
};
use bevy::{math::Affine3A, prelude::*};
use level::{
    props::Prop,
    terrain::Terrain,
    town::{self, Piece},
};

#[derive(Resource, Default)]
pub(super) struct Models(BTreeMap<(&'static str, Detail, Option<&'static str>, bool, u8), PropMeshes>);

/// How a prop is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Style<'a> {
    pub detail: Detail,
    pub dye: Option<&'a String>,
    pub is_dark: bool,
    /// Centimetres, as in [`Paintwork`].
    pub least_part: u8,
}

impl Models {
    pub fn add(&mut self, prop: &'static Prop, transform: Affine3A, style: Style, into: &mut PropMeshes) {
        let (Style { detail, is_dark, least_part, .. }, dye) =
            (style, style.dye.and_then(|dye| town::dyes().get_key_value(dye)));
        let make = || {
            build_with(
                prop,
                detail,
                Paintwork {
                    dye: dye.map(|(_, dye)| dye.colour.0),
                    is_dark,
                    least_part: f32::from(least_part) / 100.0,
                    ..default()
                },
            )
        };
        let model = self
            .0
            .entry((&prop.name, detail, dye.map(|(name, _)| name.as_str()), is_dark, least_part))
            .or_insert_with(make);
        for (from, into) in
            [(&model.opaque, &mut into.opaque), (&model.foliage, &mut into.foliage), (&model.sheer, &mut into.sheer)]
        {
            into.append(from.clone().transformed(transform));
        }
    }

    /// All but its rotor.
    pub fn add_piece(&mut self, piece: &Piece, terrain: &Terrain, style: Style, into: &mut PropMeshes) {
        piece.models(terrain).into_iter().for_each(|(prop, transform)| self.add(prop, transform, style, into));
    }
}
