//! What the use button would do, or else the move that this place teaches, with the player's own binding.

use bevy::prelude::*;
use game::{
    Game, Screen, Settings,
    controls::{CONTROLS, touch::Action},
    names::words,
};
use level::kinds::Lesson;
use sim::{
    ThingState, Verb,
    herding::Round,
    valley::{BrawlStatus, FestivalScore},
};

use super::toasts::Floor;
use crate::{
    Labels, ShowUi,
    text::{TEXT, word},
    theme::*,
    touch,
};

/// A catch can be eaten for as long as it is carried, but that is said only at first.
const CATCH_PROMPT_SECONDS: f32 = 9.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(Update, prompt.in_set(ShowUi));
}

/// What the card was last built from.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Prompt {
    text: Option<&'static str>,
    /// The name that follows the text. Among several cats, it is not plain who is nearest.
    whom: Option<String>,
}

impl Prompt {
    /// The controls that it names.
    pub fn controls(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.text.unwrap_or_default().split(['{', '}']).skip(1).step_by(2)
    }

    /// What a tap on the card does, if it names one control and no more.
    pub fn only_action(&self) -> Option<Action> {
        let mut controls = self.controls();
        controls.next().filter(|_| controls.next().is_none()).and_then(Action::named)
    }
}

fn spawn(mut commands: Commands) {
    let hidden = Node { display: Display::None, ..row(7.0) };
    commands.spawn((
        overlay(AlignItems::Center, JustifyContent::End, 22.0),
        children![(Prompt::default(), card(hidden, 7.0))],
    ));
}

/// Shows the most urgent of the prompts that apply.
fn prompt(
    mut commands: Commands,
    (time, game, screen, settings): (Res<Time>, Res<Game>, Res<State<Screen>>, Res<Settings>),
    (labels, book, floor): (Res<Labels>, Res<crate::Book>, Res<Floor>),
    mut carried_for: Local<f32>,
    card: Single<(Entity, &mut Prompt, &mut Node)>,
) {
    let (entity, mut shown, mut node) = card.into_inner();
    let now = game.now();
    let skip = (now.player().state == ThingState::NAP).then(|| word(words::SKIP));
    let is_carrying = game.sim().life().in_mouth.is_some();
    *carried_for = if is_carrying { *carried_for + time.delta_secs() / settings.comfort.reading_time } else { 0.0 };
    let verb = now.prompt().filter(|verb| *verb != Verb::EatCatch || *carried_for < CATCH_PROMPT_SECONDS);
    let (verb, lesson) =
        (verb.map(|verb| &TEXT.verbs[&verb]), now.part::<Lesson>().map(|lesson| &TEXT.lessons[lesson]));
    // A rider can always get off, a catch can always be eaten and a town built on, which would hide every lesson.
    let offer = if matches!(now.prompt(), Some(Verb::GetOff | Verb::EatCatch | Verb::Build))
        && now.part() != Some(&Lesson::Stalk)
    {
        lesson.or(verb)
    } else {
        verb.or(lesson)
    };
    let is_new_to_the_dot = now.part::<Round>().is_some_and(|round| round.penned == 0 && round.best.is_none())
        && now.player().charge().is_some();
    let dot = is_new_to_the_dot.then(|| word(words::HERD_WITH_DOT));
    let has_a_first_find = (1..4).contains(&game.sim().life().found.len()) && now.sky().is_some() && floor.0.is_none();
    let book =
        (has_a_first_find && !book.has_been_opened && !now.has::<FestivalScore>()).then(|| word(words::OPEN_BOOK));
    let sides = now.part::<BrawlStatus>().filter(|brawl| brawl.ally.is_none()).map(|_| word(words::TAKE_A_SIDE));
    let offer = offer.map(String::as_str);
    // Strays come before what is always on offer, but not before what is right there.
    let herding = crate::features::herding_hint(&game).map(word);
    let offer = if now.prompt().is_none_or(|verb| verb == Verb::Build) { herding.or(offer) } else { offer };
    let wanted = skip.or(dot).or(offer).or(sides).or(book).filter(|_| **screen == Screen::Playing);
    let talker = game.sim().in_reach().filter(|_| wanted == Some(&TEXT.verbs[&Verb::Talk]));
    let whom = talker.and_then(|id| game.sim().life().profile(id.as_str())).map(|cat| cat.name.to_owned());
    let text = if whom.is_some() { Some(word(words::TALK_TO)) } else { wanted };
    if shown.set_if_neq(Prompt { text, whom }) || labels.is_changed() {
        show(&mut node, text.is_some());
        spell_out(commands.entity(entity), text.unwrap_or_default(), &labels, 20.0);
        shown.whom.iter().for_each(|name| _ = commands.entity(entity).with_child(bold(name, 20.0, INK)));
    }
}

/// Says "Tap" for "Hold" before each button that a tap turns on and off.
fn with_taps(prompt: &str) -> String {
    let toggles =
        |name: &&str| matches!(Action::named(name), Some(Action::Button(it)) if CONTROLS.touch.toggles.has(it));
    prompt.split(['{', '}']).filter(toggles).fold(prompt.to_owned(), |prompt, name| {
        let [held, tapped] = [words::HOLD, words::TAP].map(|verb| format!("{} {{{name}}}", word(verb)));
        prompt.replace(&held, &tapped)
    })
}

/// Fills a card with a prompt's words and the player's own bindings.
pub(crate) fn spell_out(mut card: EntityCommands, prompt: &str, labels: &Labels, size: f32) {
    let prompt = if labels.is_touch { with_taps(prompt) } else { prompt.to_owned() };
    card.despawn_children().with_children(|card| {
        // Every second piece stood between braces, and names a control.
        for (index, piece) in prompt.split(['{', '}']).map(str::trim).enumerate() {
            match (index % 2 == 1, labels.is_touch, touch::icon_of(piece), TEXT.gestures.get(piece)) {
                (false, ..) if piece.is_empty() => {}
                (false, ..) => _ = card.spawn(bold(piece, size, INK)),
                (true, true, Some(symbol), _) => _ = card.spawn(icon_on(INK, symbol, 22.0, 4.0)),
                (true, true, None, Some(gesture)) => _ = card.spawn(key_cap(gesture.clone())),
                (true, ..) => _ = card.spawn(key_cap(labels.of(piece, labels.device))),
            }
        }
    });
}
