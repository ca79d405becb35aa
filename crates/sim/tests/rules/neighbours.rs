//! The cats who pair off, are born and arrive as the years go by.

use serde_json::json;
use whiskerwatt_sim::{Deed, valley::Neighbour};

use crate::{bot::Bot, stories::on_day, story_saves::bond};

fn a_week_on(mut bot: Bot) -> Bot {
    (0..7).for_each(|_| bot.sleep_at_home());
    bot
}

#[test]
fn cats_pair_off_but_never_one_that_the_player_has_dated() {
    let paired = |bot: &Bot| bot.life().pairs.iter().flat_map(|pair| pair.cats.clone()).collect::<Vec<_>>();
    let usual = paired(&a_week_on(on_day(100, |_| {})));
    let dated = usual.iter().find(|cat| level::named_cats::all()[*cat].romance.is_some()).unwrap();
    let otherwise = paired(&a_week_on(on_day(100, |life| life["bonds"][dated] = bond(json!({ "dates": 1 })))));
    assert!(usual.len() == 4 && otherwise.len() == 4 && !otherwise.contains(dated), "{usual:?} and {otherwise:?}");
}

#[test]
fn a_pair_s_kittens_have_their_eyes_and_a_newcomer_can_be_met_and_is_saved() {
    let parents = ["dabble", "sedge"].map(|cat| &level::named_cats::all()[cat]);
    let mut bot =
        on_day(30, |life| life["pairs"] = json!([{ "cats": ["dabble", "sedge"], "since": 0, "has_kittens": false }]));
    assert!(bot.life().neighbours.is_empty());
    bot.sleep_at_home();
    bot.save_and_load();
    let (born, came): (Vec<_>, Vec<_>) =
        bot.life().neighbours.iter().enumerate().partition(|(_, cat)| cat.born.is_some());
    assert!(
        !born.is_empty() && born.iter().all(|(_, kitten)| parents.iter().any(|it| it.look().eyes == kitten.look.eyes))
    );
    let newcomer = Neighbour::id(came[0].0);
    let hello = bot.talk_to(&newcomer).remove(0);
    assert!(hello.speaker.as_ref() == Some(&newcomer) && !hello.text.contains('%'), "{hello:?}");
    assert!(bot.life().bond(&newcomer).is_some_and(|bond| bond.points > 0) && !bot.is_offered(&Deed::Date));
}
