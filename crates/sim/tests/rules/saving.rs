//! What a save holds, and what is refused.

use level::{Level, Source, kinds::Species};
use serde_json::{Value, json};
use whiskerwatt_sim::{
    Choice, Save, SaveFault, Sim, Start, ThingState, herding::BestTimes, story::Guide, tidy_name, town::Town,
    valley::SavedSpot,
};

use crate::{play::*, talking::AWKWARD_NAMES};

/// One save of each released format. They are never edited.
const RELEASED: [&str; 5] = [
    include_str!("../saves/format-1.json"),
    include_str!("../saves/format-2.json"),
    include_str!("../saves/format-3.json"),
    include_str!("../saves/format-4.json"),
    include_str!("../saves/format-5.json"),
];

fn read(text: &str) -> Result<Save, SaveFault> {
    Save::from_source(&Source::new("save", text))
}

pub fn in_level(name: &str) -> Play {
    Play::of(Sim::new(Level::built_in(name).unwrap(), Start::default()))
}

pub fn reloaded(play: &Play) -> Play {
    Play::of(Sim::load(&read(&play.sim.save().unwrap().to_json()).unwrap()).unwrap())
}

/// Every number, word and truth in some JSON, whatever its fields are called and however they are nested.
fn leaves(json: &Value) -> Vec<String> {
    match json {
        Value::Object(fields) => fields.values().flat_map(leaves).collect(),
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        Value::Null => Vec::new(),
        leaf => vec![leaf.to_string()],
    }
}

#[test]
fn a_save_of_each_released_format_opens_whole() {
    assert_eq!(RELEASED.len() as u64, Save::FORMAT);
    let saves = RELEASED.map(|text| read(text).unwrap());
    let plays = saves.each_ref().map(|save| Play::of(Sim::load(save).unwrap()));
    for ((text, save), play) in RELEASED.iter().zip(&saves).zip(&plays) {
        let mut released: Value = serde_json::from_str(text).unwrap();
        released["format"] = Save::FORMAT.into();
        let mut kept = leaves(&serde_json::from_str(&save.to_json()).unwrap());
        for leaf in leaves(&released) {
            kept.swap_remove(kept.iter().position(|it| *it == leaf).unwrap_or_else(|| panic!("{leaf} is lost")));
        }
        // Loading and saving it again changes nothing but the spot, as the cat settles on the ground.
        let mut again = play.sim.save().unwrap();
        let [was, is] = [save, &again].map(|save| save.get::<SavedSpot>().copied());
        assert!(was.is_none_or(|was| was.at.distance(is.unwrap().at) < 0.01));
        again.set(was);
        // And the den's upgrades become pieces.
        let upgrades = save.progress().flags.iter().filter(|flag| flag.starts_with("den_")).count();
        assert_eq!(std::mem::take(again.get_mut::<Town>().unwrap()).pieces.len(), upgrades);
        (again.identity, again.saved_at, again.is_migrated) = (save.identity.clone(), save.saved_at, save.is_migrated);
        assert_eq!(again, *save);
    }
    let [first, second, third, fourth, fifth] = &plays;
    for play in [first, second] {
        let progress = play.sim.progress();
        assert_eq!(
            (progress.name.as_str(), progress.look.hat.as_deref(), progress.coils(), progress.won),
            ("Zoë", Some("wizard_hat"), 1, true)
        );
        assert_eq!(
            (play.thing("millstones").state, play.thing("store_door").state),
            (ThingState::ON, ThingState::OPEN)
        );
        assert_eq!(play.thing("millstone_door").state, ThingState::CLOSED);
    }
    assert_eq!(second.sim.saved::<BestTimes>().of("paddock", Species::Cat), Some(905));
    assert!(third.sim.life().family.kittens[0].name == "Zoë" && saves[2].get::<SavedSpot>().is_some());
    assert!(third.sim.progress().flags.contains("den_larder") && !third.sim.progress().items.contains("den_larder"));
    let [before_chimeras, with_one] =
        [third, fourth].map(|play| play.thing("chimera").appearance().and_then(|it| it.name.clone()));
    assert_eq!((before_chimeras, with_one.as_deref()), (None, Some("Señor {Bits}")));
    assert!(fourth.sim.saved::<Guide>().share() > 0.0);
    assert!(fifth.sim.visit_to("mill").unwrap().changed.contains("coil") && fifth.sim.round().unwrap().ticks > 0);
}

#[test]
fn an_item_that_the_game_no_longer_has_does_not_spoil_a_save() {
    let mut json: Value = serde_json::from_str(RELEASED[2]).unwrap();
    json["story"]["items"].as_array_mut().unwrap().push("retired_keepsake".into());
    json["cat"]["look"]["hat"] = "retired_hat".into();
    (json["life"]["bag"], json["life"]["in_mouth"]) = (json!({ "dodo": 2, "vole": 3 }), json!("dodo"));
    let mut play = Play::of(Sim::load(&read(&json.to_string()).unwrap()).unwrap());
    let life = play.steps("{ seconds = 1 }").sim.life();
    assert_eq!((life.bag.iter().count(), life.bag.count("vole"), &life.in_mouth), (1, 3, &None));
    assert!(play.sim.progress().has("retired_keepsake") && play.sim.progress().look.hat.is_none());
}

#[test]
fn a_save_as_an_editor_on_windows_leaves_it_is_the_same_save() {
    assert_eq!(read(&format!("\u{feff}{}", RELEASED[0].replace('\n', "\r\n"))), read(RELEASED[0]));
}

#[test]
fn a_file_that_is_cut_anywhere_or_newer_or_wrong_is_refused_with_the_cause() {
    let whole = RELEASED[1].trim_end();
    let cause = |text: &str| match read(text) {
        Err(SaveFault::Damaged(fault)) => fault.cause,
        other => panic!("{other:?}"),
    };
    assert_eq!(cause(""), "is empty");
    whole.char_indices().skip(1).for_each(|(end, _)| assert_eq!(cause(&whole[..end]), "is cut short"));
    assert!(cause(&whole.replace("\"mill\"", "\"mil\"")).contains("did you mean `mill`"));
    assert!(cause(&whole.replace("calico", "plaid")).contains("coat `plaid`"));
    assert!(cause(&RELEASED[0].replace("\"story\"", "\"storey\"")).contains("missing field `story`"));
    assert!(cause(&RELEASED[4].replace("\"life\"", "\"lief\"")).contains("did you mean `life`"));
    assert!(matches!(read(r#"{ "format": 99, "friends": [] }"#), Err(SaveFault::Newer(_))));
}

#[test]
fn a_save_from_before_identities_is_the_same_cat_each_time_and_not_another_one() {
    let [once, again, other] = [0, 0, 1].map(|format| read(RELEASED[format]).unwrap().identity);
    assert!(once.leads_to(&again) && !once.leads_to(&other) && !other.leads_to(&once));
    let [here, there] = ["here", "there"].map(|sitting| once.continued(sitting, 100_000));
    assert!(once.leads_to(&here) && here.cat == there.cat && !here.leads_to(&once) && !here.leads_to(&there));
}

#[test]
fn any_name_comes_back_from_a_save() {
    let mut play = in_level("mill");
    let long = "é".repeat(200);
    for name in AWKWARD_NAMES.into_iter().chain([long.as_str()]) {
        assert_eq!(reloaded(play.choose(Choice::Name(name.into()))).sim.progress().name, tidy_name(name));
    }
}

#[test]
fn amigo_remembers_the_cat_after_a_load_and_in_another_chapter() {
    let to_amigo = "{ go_to = [3, 0, 38.9] }";
    let mut save = read(RELEASED[0]).unwrap();
    (save.level, save.visit_mut().checkpoint) = ("valley".into(), Some("mill_yard".into()));
    save.progress_mut().memory.clear();
    let mut play = Play::of(Sim::load(&save).unwrap());
    let meeting = play.steps(to_amigo).talk(2);
    let mut play = reloaded(&play);
    assert!(meeting[0].text.starts_with("Halt!") && play.steps(to_amigo).talk(9)[0].text.contains("eyebrows"));
    let memory = play.sim.progress().memory.clone();
    assert_eq!(play.steps("{ ticks = 1, chapter = 'mill' }").sim.save().unwrap().progress().memory, memory);
}

#[test]
fn a_work_that_is_begun_again_has_its_coil_back_and_not_its_keepsakes() {
    let mut play = Play::of(Sim::load(&read(RELEASED[0]).unwrap()).unwrap());
    let pickups = play.steps("{ ticks = 1, chapter = 'mill' }").sim.snapshot().things;
    assert_eq!(play.thing("coil").state, ThingState::WHOLE);
    assert_eq!(pickups.iter().filter(|thing| thing.state == ThingState::TAKEN).count(), 1);
}

#[test]
fn there_is_nothing_to_save_in_the_opening_or_in_a_level_from_a_file() {
    assert!(Sim::new(Level::built_in("valley").unwrap(), Start { seed: 0, new_game: true }).save().is_none());
    assert!(Play::on_floor(&[]).sim.save().is_none() && in_level("valley").sim.save().is_some());
}

#[test]
fn a_trinket_that_never_grows_back_does_not_spoil_the_save() {
    let mut bot = crate::bot::Bot::in_level(
        crate::bot::meadow("hour = 11", &[crate::play::CAT, "{ kind = 'pickup', item = 'marble', at = [0, 0, 0.5] }"]),
        0,
    );
    bot.press(whiskerwatt_sim::Button::Interact);
    assert_eq!(bot.life().bag.count("marble"), 1);
    let mut save = in_level("mill").sim.save().unwrap();
    save.set(Some(bot.life().clone()));
    save.identity = save.identity.continued("marble", 1);
    assert_eq!(Save::from_source(&level::Source::new("save", save.to_json())), Ok(save));
}
