//! As much of Unicode's rules for right-to-left text as it takes to put the spans of a label in order.
//!
//! The typeface orders what is inside each span. Their twins are in `runtimes/luau/Spritz/Wording.luau`.

/// What lies between these two has the direction of its own first letter, and affects nothing around it.
pub const FIRST_STRONG_ISOLATE: char = '\u{2068}';
/// It ends a [`FIRST_STRONG_ISOLATE`].
pub const END_OF_ISOLATE: char = '\u{2069}';

/// The way that a script runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// As Latin and digits do.
    LeftToRight,
    /// As Hebrew and Arabic do.
    RightToLeft,
}

impl Direction {
    /// Spaces, signs and emoji have none, and take that of their neighbours.
    pub fn of(character: char) -> Option<Self> {
        match character {
            '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}' => {
                Some(Self::RightToLeft)
            }
            '×' | '÷' => None,
            '0'..='9' | 'A'..='Z' | 'a'..='z' | 'À'..='\u{1FFF}' | '\u{3040}'..='\u{D7FF}' => {
                Some(Self::LeftToRight)
            }
            _ => None,
        }
    }

    /// That of a text's first letter. Digits do not count.
    pub fn of_text(text: &str) -> Option<Self> {
        text.chars().filter(|it| !it.is_ascii_digit()).find_map(Self::of)
    }

    /// The invisible character that counts as a letter of this direction.
    pub fn mark(self) -> char {
        match self {
            Self::LeftToRight => '\u{200E}',
            Self::RightToLeft => '\u{200F}',
        }
    }
}

/// Whether any of its letters run from right to left.
pub fn has_right_to_left(text: &str) -> bool {
    text.chars().any(|it| Direction::of(it) == Some(Direction::RightToLeft))
}

/// Whether it is invisible, and only steers the direction.
pub fn is_direction_mark(character: char) -> bool {
    matches!(character, '\u{200E}' | '\u{200F}' | FIRST_STRONG_ISOLATE | END_OF_ISOLATE)
}

/// Whether it is of a script, such as Arabic, whose letters take other shapes when they are set apart.
pub fn is_joined(character: char) -> bool {
    matches!(character, '\u{600}'..='\u{8FF}')
}

/// Reverses each stretch of `items` that runs against `line`, so that all then run along it. Doing so again
/// undoes it.
pub fn reverse_opposed<T>(items: &mut [T], line: Direction, of: impl Fn(&T) -> Option<Direction>) {
    for stretch in items.split_mut(|it| of(it) == Some(line)) {
        let is_opposed = |it: &T| of(it).is_some();
        let ends = stretch.iter().position(is_opposed).zip(stretch.iter().rposition(is_opposed));
        if let Some((first, last)) = ends {
            stretch[first..=last].reverse();
        }
    }
}
