//! The usual names of well-known rules.

/// Each rule with its names, as [`key`] spells them.
const NAMED_RULES: &[(&str, &[&str])] = &[
    ("b3/s23", &["life", "conway", "conwayslife", "gameoflife", "conwaysgameoflife", HISTORY]),
    ("b1/s1", &["gnarl"]),
    ("b1/s012345678", &["htrees"]),
    ("b1357/s02468", &["fredkin"]),
    ("b1357/s1357", &["replicator"]),
    ("b2/s", &["seeds"]),
    ("b2/s0", &["livefreeordie"]),
    ("b234/s", &["serviettes", "persianrug"]),
    ("b3/s012345678", &["lifewithoutdeath", "lwod", "flakes"]),
    ("b3/s023", &["dotlife"]),
    ("b3/s1234", &["mazectric"]),
    ("b3/s12345", &["maze"]),
    ("b3/s45678", &["coral"]),
    ("b34/s34", &["34life"]),
    ("b345/s4567", &["assimilation"]),
    ("b345/s5", &["longlife"]),
    ("b35678/s5678", &["diamoeba"]),
    ("b357/s1358", &["amoeba"]),
    ("b357/s238", &["pseudolife"]),
    ("b36/s125", &["2x2"]),
    ("b36/s23", &["highlife"]),
    ("b3678/s235678", &["stains"]),
    ("b3678/s34678", &["dayandnight", "daynight"]),
    ("b368/s245", &["morley", "move"]),
    ("b37/s23", &["drylife"]),
    ("b378/s235678", &["coagulations"]),
    ("b38/s23", &["pedestrianlife"]),
    ("b45678/s2345", &["walledcities"]),
    ("b4678/s35678", &["anneal"]),
    ("b5678/s45678", &["vote"]),
];
const HISTORY: &str = "lifehistory";

/// The most words in a name.
pub const MOST_WORDS: usize = 4;

/// The counts of the rule with this name, such as `b36/s23` for `High Life`.
pub fn counts(name: &str) -> Option<&'static str> {
    let key = key(name);
    NAMED_RULES.iter().find(|(_, names)| names.contains(&&*key)).map(|&(counts, _)| counts)
}

/// Whether `name` is LifeHistory, whose cells carry marks.
pub fn is_history(name: &str) -> bool {
    key(name) == HISTORY
}

/// A name in lower case, without the spaces and punctuation in which its spellings differ.
fn key(name: &str) -> String {
    let is_optional = |symbol: char| symbol.is_whitespace() || "-_'’&".contains(symbol);
    name.to_lowercase().replace(is_optional, "").replace('×', "x")
}
