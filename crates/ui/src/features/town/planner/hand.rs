//! What the player holds, what a press would do with it, and the order that it then gives.

use bevy::prelude::*;
use game::{Game, names::sounds};
use level::town::{Piece, Stands};
use sim::{Order, Sim, town::Refusal};
use view::{Blueprint, PlanCamera, Sound};

use super::{Palette, Tool};
use crate::{
    Request,
    placing::{History, NOTCH, Pointer},
};

/// Metres: the grid that pieces keep to, and how near to the end of a line another's is drawn to it.
const GRID: f32 = 0.1;
const JOINS_WITHIN: f32 = 0.7;
/// Metres by which the pointer must leave a piece that has just been placed before the next is previewed.
const LEFT_BY: f32 = 0.4;

#[derive(Resource, Default)]
pub(super) struct Hand {
    facing: f32,
    /// The start of the line that is being drawn.
    anchor: Option<Vec3>,
    /// The number of the piece that is being moved.
    carried: Option<u32>,
    /// Where a piece has just been put, until the pointer leaves it.
    just_placed: Option<Vec3>,
    /// Why the previewed piece may not go there.
    pub refusal: Option<Refusal>,
}

impl Hand {
    pub fn facing_the_camera(camera: &PlanCamera) -> Self {
        Self { facing: ((camera.facing() + 180.0) / 90.0).round() * 90.0, ..default() }
    }

    pub fn turn(&mut self, notches: f32) {
        self.facing += notches * NOTCH;
    }

    pub fn is_drawing(&self) -> bool {
        self.anchor.is_some()
    }

    pub fn is_carrying(&self) -> bool {
        self.carried.is_some()
    }

    /// False if it held nothing.
    pub fn let_go(&mut self) -> bool {
        self.anchor.take().is_some() | self.carried.take().is_some()
    }

    /// The piece that would be placed or moved, at the origin.
    fn held(&self, palette: &Palette, sim: &Sim) -> Option<Piece> {
        match palette.tool {
            Tool::Place(kind) => Some(Piece { dye: palette.dye.clone(), ..Piece::new(kind, Vec3::ZERO, 0.0) }),
            _ => sim.town().pieces.get(&self.carried?).cloned(),
        }
    }

    fn surface(&self, (from, direction): (Vec3, Vec3), held: Option<&Piece>, sim: &Sim) -> Option<Vec3> {
        if held.is_some_and(|piece| piece.kind.stands == Stands::Trunk) {
            return sim.ray(from, direction, 200.0).map(|hit| hit.point);
        }
        let at = sim.building_ray(from, direction, self.carried)?;
        let lines =
            sim.town().pieces.values().filter(|it| it.to.is_some() && held.is_some_and(|held| held.kind == it.kind));
        let joint = lines.flat_map(Piece::ends).find(|end| end.distance(at) < JOINS_WITHIN && self.carried.is_none());
        Some(joint.unwrap_or(((at / GRID).round() * GRID).with_y(at.y)))
    }

    /// Where a held piece would come to stand. One for a bank turns to the water by itself.
    fn appraise(&self, held: Piece, at: Vec3, sim: &Sim) -> Option<(Piece, Option<Refusal>)> {
        let is_a_new_line = held.kind.line.is_some() && self.carried.is_none();
        let (at, to) = match held.to {
            _ if is_a_new_line => (self.anchor?, Some(at)),
            Some(to) => {
                let half = level::turned(self.facing - held.facing) * (to - held.at).with_y(0.0) / 2.0;
                (at - half, Some(at + half))
            }
            None => (at, None),
        };
        let turned =
            |degrees: f32| sim.appraise(&Piece { at, to, facing: self.facing + degrees, ..held.clone() }, self.carried);
        let swings = (1..=12u8).flat_map(|notches| [1.0, -1.0].map(|way| way * f32::from(notches) * NOTCH));
        match turned(0.0)? {
            as_it_is @ (_, Some(Refusal::NoWater)) => {
                swings.filter_map(turned).find(|(_, refusal)| *refusal != Some(Refusal::NoWater)).or(Some(as_it_is))
            }
            as_it_is => Some(as_it_is),
        }
    }
}

pub(super) fn act(
    (game, palette): (Res<Game>, Res<Palette>),
    (mut hand, mut pointer, mut blueprint): (ResMut<Hand>, ResMut<Pointer>, ResMut<Blueprint>),
    (mut requests, mut sounds): (MessageWriter<Request>, MessageWriter<Sound>),
) {
    hand.turn(pointer.notches);
    let history = pointer.history.map(|asked| if asked == History::Undo { Order::Undo } else { Order::Redo });
    requests.write_batch(history.map(|order| Request::Choose(order.into())));
    let (sim, held) = (game.sim(), hand.held(&palette, game.sim()));
    let pointed_at = pointer.ray.filter(|_| held.is_none()).and_then(|(from, way)| sim.town().piece_along(from, way));
    pointer.pointed = pointer.ray.and_then(|ray| hand.surface(ray, held.as_ref(), sim));
    let appraised = held.clone().zip(pointer.pointed).and_then(|(held, at)| hand.appraise(held, at, sim));
    // The next piece would show in red on top of the last, and so make a success look like a failure.
    let stays_on = |at: &Vec3| pointer.ray.is_some_and(|(from, way)| (at - from).reject_from(way).length() < LEFT_BY);
    hand.just_placed = hand.just_placed.filter(|at| stays_on(at) && !pointer.is_pressed);
    let previewed = appraised.clone().filter(|_| hand.just_placed.is_none());
    hand.refusal = previewed.as_ref().and_then(|(_, refusal)| *refusal);
    blueprint.set_if_neq(Blueprint {
        preview: previewed.map(|(piece, refusal)| (piece, refusal.is_none())),
        cursor: pointer.pointed,
        pointed_at: hand.carried.or(pointed_at),
        shows_power: palette.shows_power || held.as_ref().is_some_and(|piece| piece.kind.is_electric()),
    });
    if !std::mem::take(&mut pointer.is_pressed) {
        return;
    }
    let picked = pointed_at.map(|number| (number, &sim.town().pieces[&number]));
    let order = match (appraised, picked, palette.tool) {
        // A second press where a line ended finishes it.
        (Some((_, Some(Refusal::TooShort))), ..) if hand.let_go() => None,
        (Some((_, Some(_))), ..) => {
            sounds.write(Sound::here(sounds::WRONG));
            None
        }
        (Some((to, None)), ..) => Some(match hand.carried.take() {
            Some(number) => Order::Change { number, to },
            None => {
                (hand.anchor, hand.just_placed) = (to.to, pointer.pointed.filter(|_| to.to.is_none()));
                Order::Place(to)
            }
        }),
        (None, _, Tool::Place(_)) => {
            hand.anchor = pointer.pointed;
            sounds.write(Sound::here(sounds::MENU_PICK));
            None
        }
        (None, Some((number, piece)), Tool::Move) => {
            (hand.carried, hand.facing) = (Some(number), piece.facing);
            sounds.write(Sound::here(sounds::MENU_PICK));
            None
        }
        (None, Some((number, piece)), Tool::Dye) => {
            Some(Order::Change { number, to: Piece { dye: palette.dye.clone(), ..piece.clone() } })
        }
        (None, Some((number, _)), Tool::TakeBack) => Some(Order::TakeBack(number)),
        (None, None, _) => None,
    };
    requests.write_batch(order.map(|order| Request::Choose(order.into())));
}
