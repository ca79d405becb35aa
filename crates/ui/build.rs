//! Makes the game's typeface: Noto Sans, which has Greek and Cyrillic, a little fatter and with every corner rounded.
#![expect(clippy::disallowed_methods, reason = "it runs where the game is built")]

use std::{env, error::Error, fs, path::Path};

use glam::{Vec2, vec2};
use write_fonts::{
    FontBuilder,
    from_obj::ToOwnedTable,
    read::{FontRef, TableProvider, tables::glyf::CurvePoint},
    tables::{
        glyf::{Contour, GlyfLocaBuilder, Glyph},
        head::Head,
    },
    types::GlyphId,
};

/// In ems. An outer corner is cut back by up to half a bold stem, so that every stroke has a round end.
const OUTER: f32 = 0.1;
const INNER: f32 = 0.02;
/// In ems, on each side of a stroke.
const FATTENING: f32 = 0.011;
/// Radians. An outline that turns by less than this is already smooth.
const SLIGHTEST_TURN: f32 = 0.35;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    for (file, font) in [("regular.ttf", notosans::REGULAR_TTF), ("bold.ttf", notosans::BOLD_TTF)] {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(file), rounded(FontRef::new(font)?)?)?;
    }
    Ok(())
}

/// The hints go, since they name points by their numbers.
fn rounded(font: FontRef) -> Result<Vec<u8>, Box<dyn Error>> {
    let (outlines, places, mut head): (_, _, Head) = (font.glyf()?, font.loca(None)?, font.head()?.to_owned_table());
    let mut glyphs = GlyfLocaBuilder::new();
    for id in 0..font.maxp()?.num_glyphs() {
        let mut glyph = places.get_glyf(GlyphId::from(id), &outlines)?.map_or(Glyph::Empty, |it| it.to_owned_table());
        match &mut glyph {
            Glyph::Simple(simple) => {
                simple.instructions.clear();
                simple.contours.iter_mut().for_each(|contour| *contour = reshaped(contour, head.units_per_em.into()));
            }
            Glyph::Composite(composite) => composite.set_instructions(&[]),
            Glyph::Empty => {}
        }
        glyphs.add_glyph(&glyph)?;
    }
    let (outlines, places, format) = glyphs.build();
    head.index_to_loc_format = format as i16;
    let mut tables = FontBuilder::new();
    tables.add_table(&outlines)?.add_table(&places)?.add_table(&head)?;
    for tag in font.table_directory().table_records().iter().map(|record| record.tag()) {
        if !tables.contains(tag) && ![b"cvt ", b"fpgm", b"prep"].contains(&&tag.to_be_bytes()) {
            tables.add_raw(tag, font.table_data(tag).ok_or("a table is missing")?.as_bytes());
        }
    }
    Ok(tables.build())
}

/// A place, and whether it is on the curve.
type Point = (Vec2, bool);

fn reshaped(contour: &Contour, em: f32) -> Contour {
    let points: Vec<_> = contour.iter().map(|it| (vec2(it.x.into(), it.y.into()) / em, it.on_curve)).collect();
    let fat: Vec<_> = with_neighbours(&points).map(fatten).collect();
    let to_units =
        |(at, on_curve): Point| CurvePoint::new((at.x * em).round() as i16, (at.y * em).round() as i16, on_curve);
    with_neighbours(&fat).flat_map(round_off).map(to_units).collect::<Vec<_>>().into()
}

fn with_neighbours(points: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    (0..points.len()).map(|index| [points.len() - 1, 0, 1].map(|step| points[(index + step) % points.len()]))
}

/// Outlines run clockwise, so outwards is to the left.
fn fatten([(before, _), (at, on_curve), (after, _)]: [Point; 3]) -> Point {
    let [coming, going] = [at - before, after - at].map(|way| way.normalize_or_zero().perp());
    (at + (coming + going) / (1.0 + coming.dot(going)).max(0.3) * FATTENING, on_curve)
}

/// A corner becomes an arc between its two sides.
fn round_off([(before, _), (at, on_curve), (after, _)]: [Point; 3]) -> Vec<Point> {
    /// Two control points this far from the corner make a quarter of a circle.
    const HANDLE: f32 = 0.586;
    let turn = (at - before).angle_to(after - at);
    if !on_curve || turn.is_nan() || turn.abs() < SLIGHTEST_TURN {
        return vec![(at, on_curve)];
    }
    let [from, to] =
        [before, after].map(|next| ((next - at) / 2.0).clamp_length_max(if turn < 0.0 { OUTER } else { INNER }));
    vec![(at + from, true), (at + from * HANDLE, false), (at + to * HANDLE, false), (at + to, true)]
}
