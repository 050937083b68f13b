"""The SQL that raises each format to the next. Once released, none is edited."""

ADD_STYLES = """
CREATE TABLE styles (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    description TEXT NOT NULL,
    may_drop TEXT NOT NULL,
    may_change TEXT NOT NULL CHECK (may_change IN ('', 'wording', 'meaning')),
    spelling TEXT NOT NULL CHECK (spelling IN ('', 'british', 'american')),
    extends TEXT NOT NULL,
    graph TEXT NOT NULL
);
CREATE TABLE style_terms (
    id INTEGER PRIMARY KEY,
    style_id INTEGER NOT NULL REFERENCES styles (id) ON DELETE CASCADE,
    avoid TEXT NOT NULL,
    use TEXT NOT NULL
);
CREATE TABLE style_sentences (
    id INTEGER PRIMARY KEY,
    style_id INTEGER NOT NULL REFERENCES styles (id) ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('examples', 'corrections', 'pairs', 'samples')),
    source TEXT,
    rewrite TEXT NOT NULL,
    CHECK ((source IS NULL) = (kind = 'samples'))
);
"""
