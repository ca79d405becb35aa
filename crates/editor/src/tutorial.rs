//! Leads a new maker through a first level, by the steps of `content/editor/tutorial.toml`.

use level::{
    KindName,
    content::{self, Reloadable},
};
use serde::Deserialize;

use crate::{LevelEditor, Target, catalogue::PALETTE};

static STEPS: Reloadable<Steps> = Reloadable::new(|| content::parse("editor/tutorial.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Steps {
    steps: Vec<Step>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Step {
    text: String,
    until: Until,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Until {
    /// There is a thing of this kind.
    Has(String),
    /// One of this kind has a cable to it.
    Wired(String),
    /// The head has this field.
    Field(String),
    /// The dialogue is no longer as it was made.
    Written,
    Done(Milestone),
}

/// What the editor cannot see in the level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    Played,
    Won,
    Exported,
}

/// How far the maker has got. A step is never gone back to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Tutorial(usize);

impl Tutorial {
    /// The number of the step, how many there are, and its words.
    pub fn step(self) -> Option<(usize, usize, &'static str)> {
        STEPS.steps.get(self.0).map(|step| (self.0 + 1, STEPS.steps.len(), step.text.as_str()))
    }
}

impl LevelEditor {
    /// Goes past each step that is done, of which `milestone` may be one.
    pub fn follow_tutorial(&mut self, milestone: Option<Milestone>) {
        let Some(Tutorial(at)) = self.tutorial else { return };
        let of_kind =
            |kind: &str| self.placed.iter().filter(|thing| thing.kind == KindName::named(kind)).collect::<Vec<_>>();
        let is_done = |step: &&Step| match &step.until {
            Until::Has(kind) => !of_kind(kind).is_empty(),
            Until::Wired(kind) => of_kind(kind).iter().any(|thing| !thing.inputs.is_empty()),
            Until::Field(path) => self.draft.as_ref().is_some_and(|draft| draft.get(&Target::Head, path).is_some()),
            Until::Written => self.level.dialogue.iter().any(|file| {
                let is_given =
                    |line: &str| PALETTE.new_node.contains(line.rsplit(": ").next().unwrap_or_default().trim());
                file.text().lines().any(|line| !line.starts_with("title:") && !is_given(line))
            }),
            Until::Done(wanted) => milestone == Some(*wanted),
        };
        self.tutorial = Some(Tutorial(at + STEPS.steps.iter().skip(at).take_while(is_done).count()));
    }
}
