//! Checks the shape of a Yarn file: its nodes, and how their answers and conditions nest.

use level::{Faults, Source};

use super::{
    expression,
    line::{self, Mention, Role},
};

/// A command that is put before each `jump`. Yarn hands control back at a command, so no loop can keep it for ever.
pub(in super::super) const BEFORE_A_JUMP: &str = "about_to_leap";
const LONGEST_LINE: usize = 1_000;
/// Of answers and conditions within each other.
const DEEPEST: usize = 24;
/// As Yarn counts it.
const TAB: usize = 8;

/// A file in the one plain form that the compiler is given.
#[derive(Default)]
pub(super) struct Tidied {
    pub text: String,
    /// For each line of `text`, that of the file.
    lines: Vec<usize>,
    /// Each with its line.
    pub titles: Vec<(String, usize)>,
    pub mentions: Vec<(Mention, usize)>,
    /// Whether it can be compiled, if only with stand-ins for some lines.
    pub is_whole: bool,
}

/// What a line lies within.
enum Block {
    Answer { indent: usize },
    If { line: usize, has_an_else: bool },
}

/// Each is a line, and a cause.
type Fault = (usize, String);

impl Tidied {
    pub fn of(file: &Source, faults: &mut Faults) -> Self {
        let mut tidied = Self { is_whole: true, ..Self::default() };
        let lines: Vec<_> = file.text().trim_start_matches('\u{feff}').lines().zip(1..).collect();
        if let Some((_, number)) = lines.iter().find(|(line, _)| line.contains('\r')) {
            faults
                .add(file.error(*number, "it has an old Mac's line end; save the file with those of Unix or Windows"));
            return Self::default();
        }
        let mut slips = Vec::new();
        for node in lines.split_inclusive(|(line, _)| line.trim() == "===") {
            if let Err(fault) = tidied.add_node(node, &mut slips) {
                tidied.is_whole = false;
                slips.push(fault);
            }
        }
        slips.into_iter().for_each(|(line, cause)| faults.add(file.error(line, cause)));
        tidied
    }

    /// `line` counts from 0.
    pub fn line_in_the_file(&self, line: usize) -> usize {
        self.lines.get(line).or(self.lines.last()).copied().unwrap_or(1)
    }

    fn write(&mut self, depth: usize, line: &str, number: usize) {
        self.text.extend(["    ".repeat(depth).as_str(), line, "\n"]);
        self.lines.push(number);
    }

    /// An error is one after which the node cannot be compiled. Any other fault goes to `slips`.
    fn add_node(&mut self, lines: &[(&str, usize)], slips: &mut Vec<Fault>) -> Result<(), Fault> {
        let (head, body) =
            lines.split_at(lines.iter().position(|(line, _)| line.trim() == "---").unwrap_or(lines.len()));
        let is_a_note = |line: &str| line.is_empty() || line.starts_with("//") || line.starts_with('#');
        let (mut title, mut is_tracked) = (None, false);
        for (line, number) in
            head.iter().map(|(line, number)| (line.trim(), *number)).filter(|(line, _)| !is_a_note(line))
        {
            match line.split_once(':').map(|(key, value)| (key, value.trim())) {
                Some(("title", name)) if title.is_none() && expression::is_a_name(name) => title = Some((name, number)),
                Some(("title", _)) => {
                    return Err((number, "a node has one `title`, of letters, digits and `_`".into()));
                }
                Some((key, value)) if expression::is_a_name(key) => {
                    is_tracked |= (key, value) == ("tracking", "always")
                }
                _ => return Err((number, "a node begins with `title: NAME`, and then a line of `---`".into())),
            }
        }
        let (title, number, body) = match (title, body) {
            (None, []) if head.iter().all(|(line, _)| is_a_note(line.trim())) => return Ok(()),
            (None, _) => {
                return Err((
                    body.first().unwrap_or(&head[0]).1,
                    "this node has no `title: NAME` before its `---`".into(),
                ));
            }
            (Some((_, number)), []) => return Err((number, "a line of `---` must follow a node's title".into())),
            (Some((title, number)), [_, body @ .., (end, _)]) if end.trim() == "===" => (title, number, body),
            (Some((title, number)), _) => {
                return Err((number, format!("the node `{title}` must end with a line of `===`")));
            }
        };
        self.titles.push((title.into(), number));
        self.write(0, &format!("title: {title}"), number);
        is_tracked.then(|| self.write(0, "tracking: always", number));
        self.write(0, "---", number);
        self.add_body(body, slips)?;
        // The compiler leaves out a node that is empty.
        self.write(0, "<<stop>>", number);
        self.write(0, "===", number);
        Ok(())
    }

    fn add_body(&mut self, lines: &[(&str, usize)], slips: &mut Vec<Fault>) -> Result<(), Fault> {
        let (mut blocks, mut follows_a_gap) = (Vec::new(), false);
        let unclosed = |blocks: &[Block]| match blocks.iter().rfind(|block| matches!(block, Block::If { .. })) {
            Some(Block::If { line, .. }) => {
                Err((*line, "this `if` needs an `<<endif>>`, in the same answer or node".to_owned()))
            }
            _ => Ok(()),
        };
        for &(whole, number) in lines.iter().filter(|(line, _)| !line.trim().starts_with("//")) {
            let (line, refuse) = (whole.trim(), |cause: &str| Err((number, cause.to_owned())));
            if line.is_empty() {
                follows_a_gap = true;
                continue;
            }
            if line == "---" {
                return refuse("the node before this one must end with a line of `===`");
            }
            let indent: usize =
                whole.chars().take_while(|it| it.is_whitespace()).map(|it| if it == '\t' { TAB } else { 1 }).sum();
            let left = blocks.iter().position(|block| matches!(block, Block::Answer { indent: its } if *its >= indent));
            unclosed(&blocks.split_off(left.unwrap_or(blocks.len())))?;
            let (role, depth) =
                (Role::of(line), blocks.iter().filter(|block| matches!(block, Block::Answer { .. })).count());
            match (role, blocks.last_mut()) {
                (Role::Answer, _) => blocks.push(Block::Answer { indent }),
                (Role::If, _) => blocks.push(Block::If { line: number, has_an_else: false }),
                (Role::EndIf, Some(Block::If { .. })) => _ = blocks.pop(),
                (Role::ElseIf | Role::Else, Some(Block::If { has_an_else: is_last @ false, .. })) => {
                    *is_last = role == Role::Else
                }
                (Role::ElseIf | Role::Else | Role::EndIf, _) => {
                    return refuse("no `<<if>>` is open here, or it has had its `else`");
                }
                (Role::Jump | Role::Other, _) => {}
            }
            if blocks.len() > DEEPEST {
                return refuse(&format!(
                    "answers and conditions nest deeper than the limit of {DEEPEST}; `jump` to another node"
                ));
            }

            let mut mentions = Vec::new();
            let plain =
                match line.chars().find(|it| it.is_control() && *it != '\t' || ('\u{e000}'..'\u{e100}').contains(it)) {
                    Some(sign) => Err(format!("it holds a sign that cannot be shown (U+{:04X})", u32::from(sign))),
                    None if line.len() > LONGEST_LINE => {
                        Err(format!("it is longer than the limit of {LONGEST_LINE} bytes"))
                    }
                    None => line::tidy(line, &mut mentions),
                };
            let plain = plain.map_err(|cause| slips.push((number, cause))).unwrap_or_else(|()| role.stand_in().into());
            self.mentions.extend(mentions.into_iter().map(|mention| (mention, number)));
            // In Yarn, an empty line between two answers makes two questions of them.
            if std::mem::take(&mut follows_a_gap) && role == Role::Answer && left.is_some() {
                self.write(0, "", number);
            }
            (role == Role::Jump).then(|| self.write(depth, &format!("<<{BEFORE_A_JUMP}>>"), number));
            self.write(depth, &plain, number);
        }
        unclosed(&blocks)
    }
}
