//! From a step to the menu choice that it makes, and back.

use super::step::{MenuChoice, Step};
use crate::player::Choice;

impl Choice {
    /// The one that a script's step makes, if any.
    pub(super) fn of(step: &Step) -> Option<Self> {
        let plain = step.choose.map(|choice| match choice {
            MenuChoice::Checkpoint => Self::BackToCheckpoint,
            MenuChoice::Continue => Self::Continue,
            MenuChoice::Leave => Self::Leave,
            MenuChoice::Pose => Self::Pose,
            MenuChoice::Retry => Self::Retry,
            MenuChoice::Swap => Self::SwapHerder,
        });
        plain
            .or(step.name.clone().map(Self::Name))
            .or(step.chapter.clone().map(Self::Chapter))
            .or(step.resume.clone().map(Self::Resume))
            .or(step.deed.as_deref().cloned().map(Self::Do))
            .or(step.wear.as_deref().cloned().map(Self::Wear))
            .or(step.rules.map(Self::Rules))
            .or(step.answer.map(|number| Self::Answer(number.get() - 1)))
    }

    /// A step that makes this choice, and does nothing else.
    pub(super) fn to_step(&self) -> Step {
        let mut step = Step::default();
        match self.clone() {
            Self::Name(name) => step.name = Some(name),
            Self::Chapter(level) => step.chapter = Some(level),
            Self::Resume(level) => step.resume = Some(level),
            Self::Wear(look) => step.wear = Some(look.into()),
            Self::Rules(rules) => step.rules = Some(rules),
            Self::Do(deed) => step.deed = Some(deed.into()),
            Self::Answer(index) => step.answer = Some(std::num::NonZeroUsize::MIN.saturating_add(index)),
            Self::BackToCheckpoint => step.choose = Some(MenuChoice::Checkpoint),
            Self::Continue => step.choose = Some(MenuChoice::Continue),
            Self::Leave => step.choose = Some(MenuChoice::Leave),
            Self::Retry => step.choose = Some(MenuChoice::Retry),
            Self::SwapHerder => step.choose = Some(MenuChoice::Swap),
            Self::Pose => step.choose = Some(MenuChoice::Pose),
        }
        step
    }
}
