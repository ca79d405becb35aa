//! Scores are read as they are written, are played cleanly, and are chosen for the place.

use std::{collections::BTreeMap, path::Path};

use level::{Level, Source};
use whiskerwatt_art::{
    music::{BLOCK, Conductor, Cue, Danger, MusicRequest, Performance, Piece, Score, pieces},
    regions,
    sound::{self, SAMPLE_RATE},
    soundscape::SOUNDSCAPE,
};

/// Two seconds long.
const SCORE: &str = r#"
tempo = 240
metre = [4, 1]
volume = 0.1
reverb = 0.3
form = "A"
parts = [
    { instrument = "kalimba", plays = "tune", volume = 1 },
    { instrument = "bass", plays = "1 - - -", above = "c2", from = "fight", volume = 1 },
]
sections.A = { chords = "Am | F G/B", tune = "a4 - b4,c5 . | g4 f4 d5 -" }
"#;

fn edited(from: &str, to: &str) -> Result<&'static Piece, String> {
    assert!(SCORE.contains(from), "{from}");
    let score: Score = toml::from_str(&SCORE.replacen(from, to, 1)).unwrap();
    score.arrange(&BTreeMap::new()).map(|piece| &*Box::leak(Box::new(piece)))
}

fn plain() -> &'static Piece {
    edited("", "").unwrap()
}

/// The left channel.
fn listen(performance: &mut Performance, cue: Cue, seconds: f32) -> Vec<f32> {
    let blocks = (seconds * SAMPLE_RATE as f32 / BLOCK as f32).ceil() as usize;
    (0..blocks).flat_map(|_| performance.next_block(cue)).map(|[left, _]| left).collect()
}

fn at(danger: Danger) -> Cue {
    Cue { danger, ..Cue::default() }
}

fn decibels(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|it| it * it).sum::<f32>() / samples.len() as f32).log10()
}

fn largest(samples: impl Iterator<Item = f32>) -> f32 {
    samples.map(f32::abs).fold(0.0, f32::max)
}

#[test]
fn steps_are_held_split_and_swung_and_a_pattern_follows_the_chords() {
    let heard = |piece: &Piece| piece.notes.iter().map(|note| (note.start, note.pitch)).collect::<Vec<_>>();
    let notes = [(0.0, 69), (0.0, 45), (0.5, 71), (0.625, 72), (1.0, 67), (1.0, 41), (1.25, 65), (1.5, 74), (1.5, 47)];
    assert_eq!((plain().seconds, heard(plain())), (2.0, notes.into()));
    assert_eq!(heard(edited("volume = 0.1", "volume = 0.1\nswing = 0.5").unwrap())[2..4], [(0.5, 71), (0.6875, 72)]);
    let quoted = edited("form = \"A\"", "form = \"B\"\nsections.B = { like = \"A\", transpose = 3 }").unwrap();
    assert_eq!(heard(quoted)[..2], [(0.0, 72), (0.0, 36)]);
}

#[test]
fn each_fault_of_a_score_is_named() {
    for (from, to, message) in [
        ("d5 -", "d5", "section A: tune: bar 2 has 3 steps, and the metre has 4"),
        ("1 - - -", "1 - - - -", "part 2: bar 1 has 5 steps"),
        ("F G/B", "F G/B | C", "tune: it has 2 bars, and the chords have 3"),
        ("F G/B", "F G C", "chords: bar 2 has 3 chords"),
        ("Am", "Amish", "bar 1: `Amish` is not a chord"),
        ("f4", "h4", "bar 2: `h4` is not a note"),
        ("a4 -", ". -", "bar 1 has a `-` with no note to hold"),
        ("d5 -", "c5 -", "bar 2: `c5`, on a strong beat, is not in G/B"),
        ("g4 f4", "g4 c5", "bar 2: `g4`, on a strong beat, is not in F"),
        ("1 - - -", "2 - - -", "part 2: `2` is none of"),
        ("kalimba", "kazoo", "part 1: `kazoo` is not in instruments.toml"),
        ("\"tune\"", "\"descant\"", "part 1: `descant` is never heard"),
        ("from =", "until = \"wary\", from =", "is never heard"),
        ("from =", "in = \"B\", from =", "part 2: section B is not in the form"),
        ("\"A\"", "\"A B\"", "section B: it is in the form, and is not written"),
        ("chords =", "like = \"title/Z\", chords =", "`title/Z` is not a written-out section"),
        ("240", "0", "a tempo"),
    ] {
        let fault = edited(from, to).err().unwrap_or_else(|| panic!("`{to}` passes"));
        assert!(fault.contains(message), "{fault}");
    }
}

#[test]
fn a_note_is_in_tune() {
    for (note, hertz) in [("a4", 440.0), ("c6", 1046.5)] {
        let piece = edited("a4 - b4,c5 .", &format!("{note} - - -")).unwrap();
        let samples = listen(&mut Performance::new(piece, Danger::Calm, false), Cue::default(), 0.6);
        let strength = |cents: i32| {
            let pace = std::f32::consts::TAU * hertz * (cents as f32 / 1200.0).exp2() / SAMPLE_RATE as f32;
            let turned = samples.iter().zip(0..).map(|(it, index)| glam::Vec2::from_angle(pace * index as f32) * *it);
            (turned.sum::<glam::Vec2>().length() * 1000.0) as u32
        };
        assert!((-30..=30).step_by(3).max_by_key(|cents| strength(*cents)).unwrap().abs() <= 3, "{note}");
    }
}

#[test]
fn a_layer_that_comes_late_is_in_step_and_one_that_is_not_called_is_silent() {
    let [calm, late, always] = [[Danger::Wary; 2], [Danger::Calm, Danger::Fight], [Danger::Fight; 2]].map(|dangers| {
        let mut performance = Performance::new(plain(), dangers[0], false);
        listen(&mut performance, at(dangers[0]), 0.7);
        listen(&mut performance, at(dangers[1]), 5.0);
        listen(&mut performance, at(dangers[1]), 2.0)
    });
    let gap = |a: &[f32], b: &[f32]| largest(a.iter().zip(b).map(|(a, b)| a - b));
    assert!(gap(&late, &always) < 0.001 && gap(&calm, &always) > 0.05);
}

#[test]
fn a_piece_loops_without_a_click_unless_it_rests_and_danger_ends_a_rest() {
    let pad = edited("kalimba", "pad").unwrap();
    let looped = listen(&mut Performance::new(pad, Danger::Calm, false), Cue::default(), 2.1);
    let (body, seam) = looped.split_at(SAMPLE_RATE as usize * 19 / 10);
    let steepest = |samples: &[f32]| largest(samples.array_windows().map(|[a, b]| a - b));
    assert!(steepest(seam) < steepest(body) * 1.5 && decibels(seam) > decibels(body) - 6.0);

    for (danger, rest, is_silent) in [(Danger::Calm, 9.0, true), (Danger::Wary, 9.0, false), (Danger::Calm, 2.0, false)]
    {
        let mut performance = Performance::new(plain(), Danger::Calm, false);
        listen(&mut performance, Cue { rest, ..Cue::default() }, 5.0);
        let after = listen(&mut performance, Cue { rest, ..at(danger) }, 1.0);
        assert_eq!(decibels(&after) < -65.0, is_silent, "{danger:?} {rest}");
    }
}

#[test]
fn a_piece_that_leaves_fades_to_nothing() {
    let (mut performance, cue) = (Performance::new(plain(), Danger::Calm, false), Cue::default());
    let leaving = Cue { is_leaving: true, ..cue };
    assert!(decibels(&listen(&mut performance, leaving, Performance::FADE + 0.01)) > -40.0);
    assert_eq!(largest(listen(&mut performance, leaving, 0.5).into_iter()), 0.0);
}

#[test]
fn every_piece_is_of_a_length_and_opens_as_loud_as_the_others_with_room_for_all_its_layers() {
    for (name, piece) in pieces() {
        assert!((45.0..=90.0).contains(&piece.seconds), "{name} lasts {} s", piece.seconds);
        let [calm, fury] =
            [Danger::Calm, Danger::Fury].map(|it| listen(&mut Performance::new(piece, it, false), at(it), 5.0));
        assert!((-31.0..-24.0).contains(&decibels(&calm)), "{name} opens at {} dB", decibels(&calm));
        assert!(largest(fury.iter().copied()) < sound::LOUDEST, "{name}");
        let is_played_in_game = ![&SOUNDSCAPE.music.title, &SOUNDSCAPE.music.credits].contains(&name);
        assert_eq!(decibels(&fury) > decibels(&calm) + 1.0, is_played_in_game, "{name}");
    }
}

#[test]
fn each_tier_of_the_town_adds_to_its_piece_and_to_no_other() {
    let heard = |name: &str, tier| {
        listen(&mut Performance::new(&pieces()[name], Danger::Calm, false), Cue { tier, ..Cue::default() }, 12.0)
    };
    let tiers = [0, 1, 2, 3, 4, 5].map(|tier| heard("town", tier));
    assert!(tiers.array_windows().all(|[less, more]| less != more && largest(more.iter().copied()) < sound::LOUDEST));
    assert!(heard("glade", 0) == heard("glade", 5));
}

#[test]
fn the_soundscape_names_what_there_is_and_gives_each_region_its_own() {
    let (music, lands) = (&SOUNDSCAPE.music, &SOUNDSCAPE.regions);
    let fixed = [&music.title, &music.credits, &music.boss, &music.roaches, &music.herding, &music.town];
    let named = fixed.into_iter().chain([&music.indoors, &music.night, &music.outdoors]).chain(music.levels.values());
    let named = named.chain(music.seasons.values()).chain(music.festivals.values());
    let mut named: Vec<_> = named.chain(lands.values().flat_map(|it| it.night.iter().chain([&it.day]))).collect();
    named.sort();
    named.dedup();
    assert_eq!(named, pieces().keys().collect::<Vec<_>>());
    assert!(music.levels.keys().all(|name| Level::built_in_names().contains(name)));
    assert!(lands.keys().eq(regions::all().keys()));
    for (name, land) in lands {
        let sounds = land.beds.iter().map(|it| (&it.sound, true));
        for (sound, loops) in sounds.chain(land.passing.iter().map(|it| (&it.sound, false))) {
            assert_eq!(sound::recipes().get(sound).map(|it| it.loops), Some(loops), "{name}: {sound}");
        }
        let is_alike = |other: &&_| [*other, land].map(|it| &it.beds[0].sound) == [&land.beds[0].sound; 2];
        assert_eq!(lands.values().filter(is_alike).count(), 1, "{name}");
    }
}

#[test]
fn a_level_has_its_own_piece_or_its_regions_or_one_that_fits_it() {
    for (level, piece) in [("mine", "mine"), ("mill", "works"), ("ruin", "boss"), ("paddock", "farm")] {
        assert_eq!(SOUNDSCAPE.piece_for(&Level::built_in(level).unwrap(), None, false), piece);
    }
    for (header, thing, region, is_night, piece) in [
        ("", "", None, false, "glade"),
        ("", "", None, true, "night"),
        ("daylight = 0.1", "", None, false, "night"),
        ("indoors = true", "", None, false, "works"),
        ("indoors = true", "{ kind = 'roach', at = [2, 0, 0] }", None, false, "farmhouse"),
        ("", "", Some("lake"), false, "lake"),
        ("", "", Some("lake"), true, "night"),
        ("", "", Some("hush"), true, "hush"),
    ] {
        let text = format!("format = 1\n{header}\nthings = [{{ kind = 'player', at = [0, 0, 0] }}, {thing}]");
        let level = Level::from_source(&Source::new("mine", text), Path::new("")).unwrap();
        assert_eq!(SOUNDSCAPE.piece_for(&level, region, is_night), piece, "{header} {region:?}");
    }
}

fn hold(conductor: &mut Conductor, piece: &'static str, danger: Danger, seconds: usize) -> (&'static str, Danger) {
    let request = MusicRequest { piece, danger, is_roaming: !matches!(piece, "mine" | "title") };
    let granted = (0..seconds).fold(request, |_, _| conductor.follow(request, 1.0));
    (granted.piece, granted.danger)
}

#[test]
fn a_border_changes_the_piece_only_in_time_and_in_peace_and_a_door_changes_it_at_once() {
    let conductor = &mut Conductor::default();
    for piece in ["glade", "woods"].repeat(5) {
        assert_eq!(hold(conductor, piece, Danger::Calm, 4).0, "glade");
    }
    assert_eq!(hold(conductor, "woods", Danger::Calm, 4).0, "woods");
    assert_eq!(hold(conductor, "lake", Danger::Fight, 30).0, "woods");
    assert_eq!(hold(conductor, "lake", Danger::Calm, 6).0, "lake");
    for piece in ["mine", "title", "glade"] {
        assert_eq!(hold(conductor, piece, Danger::Calm, 1).0, piece);
    }
}

#[test]
fn danger_rises_at_once_and_outlasts_a_lull_but_not_a_change_of_scene() {
    let conductor = &mut Conductor::default();
    hold(conductor, "mine", Danger::Calm, 1);
    assert_eq!(hold(conductor, "mine", Danger::Fight, 1).1, Danger::Fight);
    assert_eq!(hold(conductor, "mine", Danger::Calm, 3).1, Danger::Fight);
    assert_eq!(hold(conductor, "mine", Danger::Calm, 2).1, Danger::Calm);
    hold(conductor, "mine", Danger::Fury, 1);
    assert_eq!(hold(conductor, "title", Danger::Calm, 1).1, Danger::Calm);
}

#[test]
fn a_morning_has_its_season_s_piece_and_a_festival_its_own_near_the_green() {
    let piece = |day, hour, region, metres| {
        SOUNDSCAPE.piece_of_the_day(level::Moment::on(day, hour), region, metres).map(String::as_str)
    };
    assert_eq!(
        [piece(8, 7.0, "woods", 0.0), piece(8, 15.0, "woods", 0.0), piece(8, 7.0, "hush", 0.0)],
        [Some("summer"), None, None]
    );
    assert_eq!([piece(13, 15.0, "glade", 10.0), piece(13, 15.0, "glade", 200.0)], [Some("lantern_run"), None]);
}
