use std::{
    num::{NonZeroU64, NonZeroUsize},
    path::PathBuf,
};

use bevy::math::UVec2;
use clap::{Args, Parser, Subcommand};
use game::{Holiday, Preset};
use serde::{
    Deserialize,
    de::{IntoDeserializer, value},
};

/// A cat who shoots lasers. Without a command, opens the title screen.
#[derive(Parser)]
#[command(name = "whiskerwatt", version)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Args)]
pub struct Options {
    /// Keep saves, settings, photos, levels, packs and crash logs in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    /// The size of the window, or of the pictures
    #[arg(long, global = true, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    pub size: UVec2,
    /// Draw with this preset: lowest, low, medium or high
    #[arg(long, global = true, value_parser = preset)]
    pub preset: Option<Preset>,
    /// When the window closes, print its start-up and frame times as JSON
    #[arg(long, global = true)]
    pub timings: bool,
    /// Use the files in this folder in place of the built-in `content/`
    #[arg(long, global = true, value_name = "DIR")]
    pub content: Option<PathBuf>,
    /// Take this for today's date, to see the farm on Cat Herding Day (15 December)
    #[arg(long, global = true, value_name = "YYYY-MM-DD")]
    date: Option<jiff::civil::Date>,
}

impl Options {
    pub fn holiday(&self) -> Holiday {
        let today = self.date.unwrap_or_else(|| jiff::ZonedDateTime::now().date());
        Holiday::on(today.month(), today.day())
    }
}

#[derive(Subcommand)]
pub enum Task {
    /// Play a level at once. A file reloads when it is saved
    Play(Play),
    /// Open a level's file in the editor. One that is not there is begun
    Edit { file: PathBuf },
    /// Put a level, with all of its files, in one pack
    Pack {
        level: PathBuf,
        /// Where the pack goes. Without this, beside the level
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Play a script as fast as possible, without a window
    Run(Run),
    /// Check levels, scripts, Yarn, models and packs
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// List the built-in levels
    Levels,
    /// Draw every region, work, creature and screen
    Tour(Tour),
    /// Time fixed routes and an empty floor, and print the figures as JSON
    Bench(Bench),
}

#[derive(Args)]
pub struct Play {
    /// A built-in level's name, a level's file or a pack
    pub level: String,
    /// Write the play as a script, when the window is closed or on Ctrl-C
    #[arg(long, value_name = "SCRIPT")]
    pub record: Option<PathBuf>,
    /// Begin with the lightning, as New Game does
    #[arg(long)]
    pub new_game: bool,
}

#[derive(Args)]
pub struct Run {
    pub script: PathBuf,
    /// Use this seed in place of the script's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write the state of each tick as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Trace only each Nth tick, and the last
    #[arg(long, value_name = "N", default_value = "1")]
    pub every: NonZeroU64,
    /// Write the last state as a save
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Draw each step's `shot` as DIR/NAME.png
    #[arg(long, value_name = "DIR")]
    pub shots: Option<PathBuf>,
}

#[derive(Args)]
pub struct Tour {
    /// Where the pictures go
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Draw only these
    #[arg(value_name = "VIEW")]
    pub views: Vec<String>,
}

#[derive(Args)]
pub struct Bench {
    /// Time only these, of valley, stampede, farmhouse, boss, town and building
    #[arg(value_name = "ROUTE")]
    pub routes: Vec<String>,
    /// End each route after this many frames
    #[arg(long, value_name = "N")]
    pub frames: Option<NonZeroUsize>,
}

fn size(text: &str) -> Result<UVec2, String> {
    const SIDES: std::ops::RangeInclusive<u32> = 16..=8192;
    let side = |digits: &str| digits.parse().ok().filter(|pixels| SIDES.contains(pixels));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| {
        format!("write a width and a height from {} to {}, such as 1280x720", SIDES.start(), SIDES.end())
    })
}

fn preset(name: &str) -> Result<Preset, value::Error> {
    Preset::deserialize(name.to_lowercase().into_deserializer())
}
