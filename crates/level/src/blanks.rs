use std::fmt::Display;

/// A text with each `{blank}` filled in. What fills a blank is never searched for others.
pub fn fill(text: &str, blanks: &[(&str, &dyn Display)]) -> String {
    let filling = |piece: &str| blanks.iter().find(|(blank, _)| *blank == piece).map(|(_, value)| value.to_string());
    let pieces = text.split(['{', '}']).enumerate();
    pieces.map(|(index, piece)| filling(piece).filter(|_| index % 2 == 1).unwrap_or_else(|| piece.to_owned())).collect()
}

/// The same, for blanks that are numbered from `{0}`.
pub fn fill_in_order(text: &str, words: &[impl Display]) -> String {
    let blanks: Vec<(&str, &dyn Display)> =
        ["0", "1", "2", "3", "4", "5"].into_iter().zip(words.iter().map(|it| it as _)).collect();
    fill(text, &blanks)
}

/// The same, for the blanks of dialogue, which are written as `%name%`.
pub fn fill_marked(text: &str, blanks: &[(&str, impl AsRef<str>)]) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once('%') {
        let filling = |(blank, words): &(&str, _)| {
            Some((AsRef::<str>::as_ref(words).to_owned(), after.strip_prefix(blank)?.strip_prefix('%')?))
        };
        let (words, next) = blanks.iter().find_map(filling).unwrap_or(("%".into(), after));
        filled.extend([before, &words]);
        rest = next;
    }
    filled + rest
}
