//! The named cats of `content/cats/`, one file each. `docs/making/content.md` describes the fields.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Colour,
    content::{self, Reloadable},
    design::Changes,
    wardrobe::Look,
};

/// The colonies that contest the valley from the start.
pub const RIVALS: [&str; 3] = ["bramble", "reed", "crag"];

pub fn all() -> &'static BTreeMap<String, NamedCat> {
    static CATS: Reloadable<BTreeMap<String, NamedCat>> = Reloadable::new(|| {
        content::names_in("cats")
            .into_iter()
            .map(|id| (id.clone(), content::parse(&format!("cats/{id}.toml"))))
            .collect()
    });
    &CATS
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NamedCat {
    pub name: String,
    pub colony: Option<String>,
    /// The place at which a cat without a colony lives.
    pub home: Option<String>,
    pub role: Role,
    coat: String,
    eyes: String,
    /// How it differs from a plain cat of that coat.
    design: Changes,
    hat: Option<String>,
    accessory: Option<String>,
    pub size: f32,
    pub voice: String,
    pub colour: Colour,
    pub temper: Temper,
    pub about: String,
    pub loves: Vec<String>,
    pub likes: Vec<String>,
    pub dislikes: Vec<String>,
    pub sleeps: [f32; 2],
    /// The hour at which it sets out for each place.
    pub round: Vec<(f32, String)>,
    pub favours: Vec<Favour>,
    pub lines: Vec<Line>,
    pub replies: BTreeMap<Reply, Vec<String>>,
    /// What a leader asks of a cat that would join.
    pub test: Option<Favour>,
    pub romance: Option<Romance>,
}

impl NamedCat {
    pub fn look(&self) -> Look {
        let (hat, accessory) = (self.hat.clone(), self.accessory.clone());
        let plain = Look { coat: self.coat.clone(), eyes: self.eyes.clone(), design: None, hat, accessory };
        Look { design: Some(plain.design().with(&self.design)), ..plain }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Leader,
    Trader,
    /// Leads its colony's side in skirmishes.
    Champion,
    Member,
    Elder,
    /// Runs the festivals.
    Host,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Temper {
    Bold,
    #[default]
    Gentle,
    Prickly,
}

impl Temper {
    pub const ALL: [Self; 3] = [Self::Bold, Self::Gentle, Self::Prickly];
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Favour {
    pub task: Task,
    pub ask: Vec<String>,
    pub remind: String,
    pub thanks: Vec<String>,
    /// What the cat of a `tell` says.
    pub answer: Option<String>,
    #[serde(default)]
    pub acorns: u32,
    pub gift: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Task {
    Bring {
        bring: String,
        count: u32,
    },
    Catch {
        catch: String,
        count: u32,
    },
    Visit {
        visit: String,
    },
    Tell {
        tell: String,
    },
    /// Skirmishes.
    Win {
        win: u32,
    },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Line {
    #[serde(default)]
    pub when: Vec<Occasion>,
    /// A variable of the dialogue that must be true, without its `$`.
    pub remembers: Option<String>,
    /// Another cat, whom the player must have met.
    pub knows: Option<String>,
    /// The days for which the two must have been mates.
    pub wed: Option<u64>,
    pub say: String,
}

/// Something that must be so for a line to be said.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Spring,
    Summer,
    Autumn,
    Winter,
    Morning,
    Evening,
    Night,
    Rain,
    Snow,
    Mist,
    Festival,
    // Between the cat and the player
    Stranger,
    Friend,
    Close,
    Courting,
    Engaged,
    Mate,
    Clanmate,
    Rival,
    Loner,
    Founder,
    /// It has paired off with another cat, and the two have kittens.
    Paired,
    Litter,
    // How the cat's colony fares
    Winning,
    Losing,
    // What the player has done
    Hunter,
    Charred,
    Fighter,
    Beaten,
    Explorer,
    Builder,
    Parent,
    Heir,
    Herder,
    Yawny,
    Chimera,
    Town,
    City,
    Mischief,
    Mill,
    Pumphouse,
    Mine,
    Mast,
    // The story is over
    Lamp,
    // How the player looks
    Hat,
    Wet,
    Hungry,
    Carrying,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Hello,
    Loved,
    Liked,
    Plain,
    Disliked,
    Woken,
    Follow,
    TooSoon,
    Dismiss,
    Recruit,
    Shop,
    Festival,
    Won,
    Lost,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Romance {
    pub dates: Vec<Date>,
    pub proposal: Vec<String>,
    pub vow: String,
    pub born: Vec<String>,
    pub adopted: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Date {
    pub place: String,
    pub ask: String,
    /// Of `content/stories/`.
    pub node: String,
}
