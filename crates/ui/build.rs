//! Makes the game's typeface: Noto Sans, which has Greek and Cyrillic, with every corner rounded.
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
const OUTER: f32 = 0.085;
const INNER: f32 = 0.018;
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
                simple.contours.iter_mut().for_each(|contour| round_corners(contour, head.units_per_em.into()));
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

/// Each corner becomes the control point of a curve between its two sides.
fn round_corners(contour: &mut Contour, em: f32) {
    let points: Vec<_> = contour.iter().copied().collect();
    let place = |point: CurvePoint| vec2(point.x.into(), point.y.into());
    let round = |(index, corner): (usize, &CurvePoint)| {
        let [before, after] = [points.len() - 1, 1].map(|step| points[(index + step) % points.len()]);
        let turn = (place(*corner) - place(before)).angle_to(place(after) - place(*corner));
        if !corner.on_curve || turn.is_nan() || turn.abs() < SLIGHTEST_TURN {
            return vec![*corner];
        }
        // Outlines run clockwise.
        let most = em * if turn < 0.0 { OUTER } else { INNER };
        let [from, to] = [before, after].map(|next| {
            let Vec2 { x, y } =
                (place(*corner) + ((place(next) - place(*corner)) / 2.0).clamp_length_max(most)).round();
            CurvePoint::on_curve(x as i16, y as i16)
        });
        vec![from, CurvePoint::off_curve(corner.x, corner.y), to]
    };
    *contour = points.iter().enumerate().flat_map(round).collect::<Vec<_>>().into();
}
