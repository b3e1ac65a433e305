//! Runs any Moore rule that is given at run time, in five three-input gates after adding up.
//!
//! The sum here is that of the 3×3 cells around a cell, itself included. For dead cells, and again
//! for live ones, the rule is a function of the sum's three low digits, which is one three-input
//! gate. Such a gate's truth table is part of the instruction, so all 256 are compiled and a jump
//! picks one. The jump always goes the same way, so the processor predicts it.

use crate::bits::{Row, Sum, Word};
use crate::life::counts::Counts;

/// The table of `if a { b } else { c }`.
const SELECT: i32 = 0xCA;
/// The table of `a ^ b & c`.
const XOR_AND: i32 = 0x78;

/// The truth tables that pick a rule's two gates.
#[derive(Clone, Copy)]
pub(super) struct JumpTable {
    /// For a dead cell and for a live one, bit `n` is the next state at a sum of `n` or `n + 8`.
    born: u8,
    stays: u8,
    /// Whether that is wrong for a dead cell with eight live neighbours, and for a live one.
    crowded: [bool; 2],
}

impl JumpTable {
    pub const fn new(rule: Counts) -> Self {
        let born = rule.next_states(false) as u8;
        // A live cell is part of its own sum.
        let stays = (rule.next_states(true) as u8).rotate_left(1);
        let crowded =
            [rule.next(false, 8) != rule.next(false, 0), rule.next(true, 8) != rule.next(true, 0)];
        Self { born, stays, crowded }
    }

    #[inline(always)]
    pub fn next_two<W: Word>(self, [a, b]: &[[Row<W>; 3]; 2]) -> [W; 2] {
        let digits = [low_digits(Sum::of_block(a)), low_digits(Sum::of_block(b))];
        let born = jump_to_gate(self.born, digits);
        let stays = jump_to_gate(self.stays, digits);
        let first = any_gate::<SELECT, W>([a[1].centre, stays[0], born[0]]);
        let second = any_gate::<SELECT, W>([b[1].centre, stays[1], born[1]]);
        if self.crowded == [false; 2] {
            return [first, second];
        }
        std::hint::cold_path();
        [first ^ self.correction(a[1], digits[0]), second ^ self.correction(b[1], digits[1])]
    }

    #[inline(always)]
    fn correction<W: Word>(self, middle: Row<W>, [four, two, one]: [W; 3]) -> W {
        // A sum that ends in 0 or 1, though one row holds two cells, is 8 or 9.
        let surrounded = middle.high & !(four | two) & !(one ^ middle.centre);
        let all = |set: bool| u64::from(set).wrapping_neg();
        let (if_dead, if_alive) =
            (one.filled(all(self.crowded[0])), one.filled(all(self.crowded[1])));
        surrounded & any_gate::<SELECT, W>([middle.centre, if_alive, if_dead])
    }
}

/// The three low binary digits of a sum, highest first.
#[inline(always)]
fn low_digits<W: Word>(Sum { ones, twos: [a, b], fours }: Sum<W>) -> [W; 3] {
    [any_gate::<XOR_AND, W>([fours, a, b]), a ^ b, ones]
}

#[inline(always)]
fn jump_to_gate<W: Word>(table: u8, [first, second]: [[W; 3]; 2]) -> [W; 2] {
    macro_rules! jump {
        ($($table:literal)*) => {
            match table {
                $($table => [any_gate::<$table, W>(first), any_gate::<$table, W>(second)],)*
            }
        };
    }
    jump!(
        0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21
        22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43
        44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65
        66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87
        88 89 90 91 92 93 94 95 96 97 98 99 100 101 102 103 104 105 106 107 108 109
        110 111 112 113 114 115 116 117 118 119 120 121 122 123 124 125 126 127 128 129 130 131
        132 133 134 135 136 137 138 139 140 141 142 143 144 145 146 147 148 149 150 151 152 153
        154 155 156 157 158 159 160 161 162 163 164 165 166 167 168 169 170 171 172 173 174 175
        176 177 178 179 180 181 182 183 184 185 186 187 188 189 190 191 192 193 194 195 196 197
        198 199 200 201 202 203 204 205 206 207 208 209 210 211 212 213 214 215 216 217 218 219
        220 221 222 223 224 225 226 227 228 229 230 231 232 233 234 235 236 237 238 239 240 241
        242 243 244 245 246 247 248 249 250 251 252 253 254 255
    )
}

/// [`Word::gate`], or the same function in two-input gates.
///
/// Every choice here is a constant, so that each of the 256 copies compiles only its own gates.
#[inline(always)]
fn any_gate<const TABLE: i32, W: Word>([a, b, c]: [W; 3]) -> W {
    macro_rules! of_b_and_c {
        ($table:expr) => {
            match const { $table & 15 } {
                0 => b.filled(0),
                1 => !(b | c),
                2 => !b & c,
                3 => !b,
                4 => b & !c,
                5 => !c,
                6 => b ^ c,
                7 => !(b & c),
                8 => b & c,
                9 => !(b ^ c),
                10 => c,
                11 => !b | c,
                12 => b,
                13 => b | !c,
                14 => b | c,
                _ => b.filled(!0),
            }
        };
    }
    if const { size_of::<W>() == 64 }
        && let Some(output) = W::gate::<TABLE>(a, b, c)
    {
        return output;
    }
    of_b_and_c!(TABLE) ^ a & of_b_and_c!(TABLE ^ TABLE >> 4)
}
