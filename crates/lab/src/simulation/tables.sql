-- A checkpoint, and the figures of a step, include the edits of that step.
CREATE TABLE edits (
    id   INTEGER PRIMARY KEY,
    step INTEGER NOT NULL, -- it was made after this turn
    edit JSON NOT NULL
);

CREATE TABLE figures (
    steps       INTEGER PRIMARY KEY,
    bots        INTEGER NOT NULL,
    organics    INTEGER NOT NULL,
    energy      INTEGER NOT NULL,
    minerals    INTEGER NOT NULL,
    bonded      INTEGER NOT NULL,
    births      INTEGER NOT NULL, -- these three count from the start
    kills       INTEGER NOT NULL,
    agent_steps INTEGER NOT NULL,
    on_prey     INTEGER NOT NULL, -- bots by diet
    on_light    INTEGER NOT NULL,
    on_minerals INTEGER NOT NULL,
    clades      JSON NOT NULL     -- pairs of a clade and its bots
);

CREATE TABLE clades (
    id     INTEGER PRIMARY KEY,
    parent INTEGER,          -- its nearest ancestor in this table
    origin INTEGER NOT NULL, -- a turn at which its founder was alive
    end    INTEGER,          -- the census that first found none of it
    peak   INTEGER NOT NULL, -- its most bots at a census
    weight INTEGER NOT NULL, -- its bots, summed over all censuses
    diet   TEXT NOT NULL,
    hue    INTEGER NOT NULL,
    genome JSON NOT NULL
);
