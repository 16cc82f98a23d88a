//! Colours. A plot names its inks, and a theme says what they look like.

pub type Rgb = (u8, u8, u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    /// The colour of a group. Past the sixth, lines are dashed too, since hues alone grow hard to tell.
    Series(usize),
    #[default]
    Text,
    Muted,
    Grid,
    Accent,
    Background,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Light,
    Dark,
}

pub const COLOURS: usize = 12;
// The first half has the hues of Okabe and Ito's colour-blind-safe palette, and the second half lies
// between them. All have lightnesses fit for text.
const LIGHT: [u32; COLOURS] = [
    0x0a6fc2, 0xd1520a, 0x00866a, 0xb84d8f, 0x9c7400, 0x47535f, 0x7a2fb0, 0xb3122f, 0x4f8500,
    0x1d2f8f, 0x6e3d14, 0x00808f,
];
const DARK: [u32; COLOURS] = [
    0x5cb4f5, 0xff9552, 0x35cfa5, 0xee92c8, 0xe8ce4d, 0xc3ccd6, 0xcd8cff, 0xff6b7d, 0xa4dd4c,
    0x8794ff, 0xc9a27e, 0x7ff0ff,
];

impl Ink {
    pub fn is_dashed(self) -> bool {
        matches!(self, Self::Series(index) if index >= COLOURS / 2)
    }
}

impl Theme {
    pub fn rgb(self, ink: Ink) -> Rgb {
        let (light, dark) = match ink {
            Ink::Series(index) => (LIGHT[index % COLOURS], DARK[index % COLOURS]),
            Ink::Text => (0x1b1f27, 0xe9ecf1),
            Ink::Muted => (0x626a78, 0x9ba4b3),
            Ink::Grid => (0xe9ebef, 0x2a303a),
            Ink::Accent => (0x5b45d6, 0xae9fff),
            Ink::Background => (0xffffff, 0x191d24),
        };
        let [_, red, green, blue] = if self == Self::Dark { dark } else { light }.to_be_bytes();
        (red, green, blue)
    }

    pub fn css(self, ink: Ink) -> String {
        let (red, green, blue) = self.rgb(ink);
        format!("rgb({red} {green} {blue})")
    }
}
