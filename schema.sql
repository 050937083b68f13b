-- A skgtool database. The file's application_id is 0x534B4754 ("SKGT") and its user_version is
-- the format version. Columns ending in _1 and _2 belong to a graph's first and second style.

CREATE TABLE graphs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    style_1 TEXT NOT NULL,
    style_2 TEXT NOT NULL,
    starter TEXT,                    -- digest of the shipped file; NULL for a user's graph
    window INTEGER NOT NULL CHECK (window >= 2),
    smoothing REAL NOT NULL CHECK (smoothing > 0),
    keep REAL NOT NULL CHECK (keep > 0 AND keep <= 1),
    digest TEXT NOT NULL,            -- of the examples, whatever their order
    builder INTEGER NOT NULL,        -- version of the code that built it
    sentences_1 INTEGER NOT NULL,
    sentences_2 INTEGER NOT NULL,
    pairs INTEGER NOT NULL,
    counts TEXT NOT NULL,            -- JSON: {"nodes": {pos: n}, "edges": {kind: n}}
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    CHECK (style_1 <> style_2)
);

-- The words that tell the styles apart. Polarity is Eq. 1 of the SKG paper.
CREATE TABLE nodes (
    id INTEGER PRIMARY KEY,
    graph_id INTEGER NOT NULL REFERENCES graphs (id) ON DELETE CASCADE,
    word TEXT NOT NULL,
    pos TEXT NOT NULL CHECK (pos IN ('noun', 'verb', 'adjective', 'adverb')),
    count_1 INTEGER NOT NULL CHECK (count_1 >= 0),
    count_2 INTEGER NOT NULL CHECK (count_2 >= 0),
    polarity_1 REAL NOT NULL,
    polarity_2 REAL NOT NULL
);
CREATE UNIQUE INDEX nodes_by_word ON nodes (graph_id, word, pos);
CREATE INDEX nodes_by_polarity_1 ON nodes (graph_id, polarity_1);
CREATE INDEX nodes_by_polarity_2 ON nodes (graph_id, polarity_2);

-- A WordNet edge is directed, with weight 1: the target is a <kind> of the source.
-- A PMI edge has no direction and is stored once; look for it from both ends.
CREATE TABLE edges (
    source INTEGER NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    kind TEXT NOT NULL
        CHECK (kind IN ('pmi_1', 'pmi_2', 'synonym', 'antonym', 'hyponym', 'hypernym')),
    target INTEGER NOT NULL REFERENCES nodes (id) ON DELETE CASCADE,
    weight REAL NOT NULL,
    PRIMARY KEY (source, kind, target)
);
CREATE INDEX edges_by_target ON edges (target, kind);

-- The corpus: a pair fills both texts, an unpaired sentence one.
CREATE TABLE examples (
    id INTEGER PRIMARY KEY,
    graph_id INTEGER NOT NULL REFERENCES graphs (id) ON DELETE CASCADE,
    text_1 TEXT,
    text_2 TEXT,
    CHECK (text_1 IS NOT NULL OR text_2 IS NOT NULL)
);
CREATE INDEX examples_by_graph ON examples (graph_id);
CREATE VIRTUAL TABLE examples_fts USING fts5 (text_1, text_2, content="examples");
CREATE TRIGGER examples_added AFTER INSERT ON examples BEGIN
    INSERT INTO examples_fts (rowid, text_1, text_2) VALUES (new.id, new.text_1, new.text_2);
END;
CREATE TRIGGER examples_removed AFTER DELETE ON examples BEGIN
    INSERT INTO examples_fts (examples_fts, rowid, text_1, text_2)
    VALUES ('delete', old.id, old.text_1, old.text_2);
END;

-- What to write instead of a phrase, when rewriting into style 1 or 2.
CREATE TABLE substitutions (
    graph_id INTEGER NOT NULL REFERENCES graphs (id) ON DELETE CASCADE,
    to_style INTEGER NOT NULL CHECK (to_style IN (1, 2)),
    phrase TEXT NOT NULL,            -- lower-case tokens, joined by spaces
    replacement TEXT NOT NULL,       -- empty for a deletion
    evidence TEXT NOT NULL CHECK (evidence IN ('aligned', 'context', 'antonym', 'synonym')),
    support INTEGER NOT NULL,        -- pairs, or shared contexts, that show it
    confidence REAL NOT NULL,        -- 0 to 1: how often the phrase alone is swapped for this
    need REAL NOT NULL,              -- 0 to 1: how often the phrase is changed at all
    PRIMARY KEY (graph_id, to_style, phrase, replacement)
);

-- The style verifier: a logistic model over words and word pairs. Positive means style 2.
CREATE TABLE cues (
    graph_id INTEGER NOT NULL REFERENCES graphs (id) ON DELETE CASCADE,
    cue TEXT NOT NULL,               -- the empty cue is the intercept
    weight REAL NOT NULL,
    PRIMARY KEY (graph_id, cue)
);

-- One system on one test set. A run names its graph and does not point to it, so it outlives it.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,        -- digest of all that decides the outputs; resumes a run
    label TEXT NOT NULL,             -- what a table calls the row
    status TEXT NOT NULL CHECK (status IN ('running', 'done')),
    test_name TEXT NOT NULL,
    test_digest TEXT NOT NULL,       -- of the rows used: equal digests can be compared
    from_style TEXT NOT NULL,
    to_style TEXT NOT NULL,
    graph TEXT,
    graph_digest TEXT,
    strategy TEXT NOT NULL,
    model TEXT,
    model_revision TEXT,
    shots INTEGER,
    ablation TEXT,                   -- the row of the SKG paper's Table 6, such as 'w/o Syn'
    settings TEXT NOT NULL,          -- JSON
    versions TEXT NOT NULL,          -- JSON: library -> version
    judge TEXT,                      -- what measured acc, with its digest or revision
    judge_accuracy REAL,             -- on rows the judge never saw, 0 to 100
    n INTEGER NOT NULL,              -- rows in the finished run
    overlap INTEGER NOT NULL DEFAULT 0,  -- test rows that occur in the graph's corpus
    seconds REAL NOT NULL DEFAULT 0,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);

CREATE TABLE outputs (
    id INTEGER PRIMARY KEY,
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position INTEGER NOT NULL,       -- from 0, in the test set's order
    source TEXT NOT NULL,
    output TEXT NOT NULL,
    refs TEXT NOT NULL,              -- JSON list of references
    prompts TEXT NOT NULL,           -- JSON list of the prompts sent
    event TEXT,
    warnings TEXT NOT NULL,          -- JSON list
    seconds REAL NOT NULL,
    scores TEXT NOT NULL DEFAULT '{}',      -- JSON: metric -> this row's own score
    statistics TEXT NOT NULL DEFAULT '{}',  -- JSON: metric -> what the bootstrap adds up
    UNIQUE (run_id, position)
);

CREATE TABLE scores (
    run_id INTEGER NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    metric TEXT NOT NULL,
    value REAL NOT NULL,
    low REAL,                        -- 95% interval
    high REAL,
    signature TEXT NOT NULL,         -- how to repeat the score
    PRIMARY KEY (run_id, metric)
);

-- The terminal UI's history. It never leaves in an exported graph.
CREATE TABLE rewrites (
    id INTEGER PRIMARY KEY,
    created TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
    style TEXT NOT NULL,
    graph TEXT,
    strategy TEXT NOT NULL,
    model TEXT,
    source TEXT NOT NULL,
    output TEXT NOT NULL
);

-- A user's style. One named after a starter, or after a graph's style, lies over that.
CREATE TABLE styles (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,       -- in lower case
    description TEXT NOT NULL,       -- this and the others are empty where they are not set
    may_drop TEXT NOT NULL,
    may_change TEXT NOT NULL CHECK (may_change IN ('', 'wording', 'meaning')),
    spelling TEXT NOT NULL CHECK (spelling IN ('', 'british', 'american')),
    extends TEXT NOT NULL,           -- a style's name
    graph TEXT NOT NULL              -- a graph's name; a style with pairs or samples has its own
);

-- Its glossary, in the order of the ids.
CREATE TABLE style_terms (
    id INTEGER PRIMARY KEY,
    style_id INTEGER NOT NULL REFERENCES styles (id) ON DELETE CASCADE,
    avoid TEXT NOT NULL,             -- empty for a term that is only kept
    use TEXT NOT NULL                -- empty for a banned term
);

-- Its sentences, in the order of the ids. Only a sample has no source.
CREATE TABLE style_sentences (
    id INTEGER PRIMARY KEY,
    style_id INTEGER NOT NULL REFERENCES styles (id) ON DELETE CASCADE,
    kind TEXT NOT NULL CHECK (kind IN ('examples', 'corrections', 'pairs', 'samples')),
    source TEXT,
    rewrite TEXT NOT NULL,
    CHECK ((source IS NULL) = (kind = 'samples'))
);

-- Each word's edges, as its page lists them: a PMI edge has a row for each of its ends.
CREATE VIEW word_edges AS
SELECT graphs.name AS graph, a.word AS source, a.pos AS source_pos, edges.kind,
       b.word AS target, b.pos AS target_pos, edges.weight
FROM edges
JOIN nodes AS a ON a.id = edges.source
JOIN nodes AS b ON b.id = edges.target
JOIN graphs ON graphs.id = a.graph_id
UNION ALL
SELECT graphs.name, b.word, b.pos, edges.kind, a.word, a.pos, edges.weight
FROM edges
JOIN nodes AS a ON a.id = edges.source
JOIN nodes AS b ON b.id = edges.target
JOIN graphs ON graphs.id = b.graph_id
WHERE edges.kind IN ('pmi_1', 'pmi_2');

CREATE VIEW run_scores AS
SELECT runs.id AS run_id, runs.test_name, runs.to_style, runs.label, scores.metric,
       round(scores.value, 2) AS value, round(scores.low, 2) AS low, round(scores.high, 2) AS high
FROM scores JOIN runs ON runs.id = scores.run_id;
