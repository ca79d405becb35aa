//! The shape of `content/pieces/`. `docs/making/town.md` describes the fields.

use std::{collections::BTreeMap, fmt, ops::Deref};

use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use strum::VariantArray;

use super::recipes::Cost;
use crate::{
    Moment, TICK_RATE,
    content::{self, Reloadable},
    props::{self, Prop},
    spelling,
};

/// All that can be built, by name.
pub fn piece_types() -> &'static BTreeMap<String, PieceType> {
    static TYPES: Reloadable<BTreeMap<String, PieceType>> = Reloadable::new(|| {
        let named = |(name, it): (String, PieceType)| {
            let prop = Some(it.prop).filter(|prop| !prop.is_empty()).unwrap_or(format!("town_{name}"));
            let models = it.line.iter().flat_map(|line| &line.post).chain(it.rotor.iter().map(|rotor| &rotor.prop));
            for prop in models.chain([&prop]) {
                spelling::known("prop", prop, props::all()).unwrap_or_else(|cause| panic!("piece `{name}`: {cause}"));
            }
            (name.clone(), PieceType { name, model: props::all().get(&prop), prop, ..it })
        };
        content::parse_folder("pieces").into_iter().map(named).collect()
    });
    &TYPES
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceType {
    #[serde(skip)]
    pub name: String,
    pub title: String,
    pub remark: String,
    #[serde(default)]
    prop: String,
    #[serde(skip)]
    model: Option<&'static Prop>,
    pub group: Group,
    /// How many the town must have.
    pub residents: usize,
    pub needs: Option<String>,
    /// For a line, of each stretch.
    pub cost: Cost,
    #[serde(default)]
    pub stands: Stands,
    pub line: Option<Line>,
    pub rotor: Option<Rotor>,

    #[serde(rename = "use")]
    pub used_for: Option<Use>,
    pub clip: Option<String>,
    pub appeal: Option<f32>,
    #[serde(default)]
    pub queues: bool,
    #[serde(default)]
    pub(super) seats: Vec<SeatRow>,

    /// Where a museum's exhibits stand.
    #[serde(default)]
    stands_for_exhibits: Vec<SeatRow>,
    #[serde(default)]
    pub conducts: bool,
    /// In sparks.
    #[serde(default)]
    pub stores: u32,
    pub makes: Option<Generator>,
    /// In sparks an hour.
    #[serde(default)]
    pub draws: u32,

    pub workshop: Option<Workshop>,
    #[serde(default)]
    pub plot: bool,
    #[serde(default)]
    pub any_season: bool,
    #[serde(default)]
    pub is_larder: bool,
    /// The next three are for each day.
    #[serde(default)]
    pub kittens: usize,
    #[serde(default)]
    pub yields: Cost,
    #[serde(default)]
    pub calls: usize,
    /// In metres.
    #[serde(default)]
    pub waters: f32,
    pub upgrade: Option<Upgrade>,
}

/// The pages of the palette.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Group {
    #[default]
    Beds,
    Comfort,
    Climbing,
    Lines,
    Power,
    Garden,
    Work,
    Ornaments,
    Den,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stands {
    /// Or on a flat top.
    #[default]
    Ground,
    Trunk,
    /// With water before it.
    Bank,
}

/// What residents come to a piece for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Use {
    Sleep,
    Lounge,
    Play,
    Warmth,
    Eat,
    Drink,
    Look,
    #[serde(untagged)]
    Work(Job),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Job {
    Gathering,
    Fishing,
    Gardening,
    Wheels,
    Watch,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Workshop {
    Bench,
    Kitchen,
    DyeVat,
    Loom,
    Market,
    Museum,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// That of its prop.
    pub length: f32,
    /// As a share of its span. Without this, it lies on the ground.
    pub sag: Option<f32>,
    #[serde(default)]
    pub lift: f32,
    pub post: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rotor {
    pub prop: String,
    pub at: Vec3,
    pub cars: Option<Cars>,
}

/// Seats that go round with a rotor that turns about z, and stay upright.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cars {
    pub count: u8,
    pub radius: f32,
    /// From a car's middle to its floor.
    pub drop: f32,
}

impl Rotor {
    /// How far it has turned at a share of a tick past a moment. It goes by the clock, so the rules and the picture agree.
    pub fn turn_at(&self, now: Moment, share: f32) -> Quat {
        /// Ticks after which any whole number of degrees a second has made whole turns.
        const PERIOD: u64 = 360 * TICK_RATE as u64;
        let seconds = ((now.0 % PERIOD) as f32 + share) / TICK_RATE as f32;
        Quat::from_scaled_axis((props::all()[&self.prop].spin * seconds).map(f32::to_radians))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SeatRow {
    pub at: Vec3,
    #[serde(default)]
    pub facing: f32,
    pub count: Option<u16>,
    #[serde(default)]
    pub step: Vec3,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Generator {
    /// An hour.
    pub sparks: u32,
    pub from: Source,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Runner,
    Water,
    Storm,
}

/// Makes a piece one of the den's comforts. Its flag is set while any such piece stands.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Upgrade {
    pub flag: String,
    /// Where it goes when it is bought in the den, as an x and a z from there, and its facing.
    pub usual_place: Vec2,
    pub usual_facing: f32,
}

impl PieceType {
    pub fn prop(&self) -> &'static Prop {
        self.model.expect("it is found when the piece is read")
    }

    /// Its cars are its first seats.
    pub fn car_count(&self) -> usize {
        self.rotor.as_ref().and_then(|rotor| rotor.cars).map_or(0, |cars| cars.count.into())
    }

    pub fn seat_count(&self) -> usize {
        self.car_count() + self.seats.iter().map(|row| usize::from(row.count.unwrap_or(1))).sum::<usize>()
    }

    /// The offset and the facing of each place for an exhibit.
    pub fn exhibit_places(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let places = |row: &SeatRow| {
            let SeatRow { at, step, facing, count } = *row;
            (0..count.unwrap_or(1)).map(move |index| (at + step * f32::from(index), facing))
        };
        self.stands_for_exhibits.iter().flat_map(places)
    }

    pub fn beds(&self) -> usize {
        if self.used_for == Some(Use::Sleep) { self.seat_count() } else { 0 }
    }

    /// It shines, and so draws power only by night. A heater has a light too, but is wanted all day.
    pub fn is_a_lamp(&self) -> bool {
        self.draws > 0 && self.prop().light.is_some() && self.used_for.is_none() && !self.is_a_machine()
    }

    fn is_a_machine(&self) -> bool {
        !self.yields.is_empty() || self.calls > 0 || self.waters > 0.0
    }

    /// Whether it has any part in the flow of power.
    pub fn is_electric(&self) -> bool {
        self.conducts || self.stores > 0 || self.makes.is_some() || self.draws > 0
    }
}

/// One of [`piece_types`], which files know by its name.
#[derive(Clone, Copy)]
pub struct PieceKind(pub &'static PieceType);

impl PieceKind {
    pub fn named(name: &str) -> Option<Self> {
        piece_types().get(name).map(Self)
    }
}

impl Deref for PieceKind {
    type Target = &'static PieceType;

    fn deref(&self) -> &&'static PieceType {
        &self.0
    }
}

impl PartialEq for PieceKind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for PieceKind {}

impl fmt::Debug for PieceKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.name)
    }
}

impl Serialize for PieceKind {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.name)
    }
}

impl<'de> Deserialize<'de> for PieceKind {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        let unknown = || D::Error::custom(spelling::unknown("piece", &name, piece_types().keys().map(String::as_str)));
        Self::named(&name).ok_or_else(unknown)
    }
}
