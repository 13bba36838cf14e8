"""The tables of the match log, format by format."""

# Each step leads from one format to the next. A step that has been released never changes.
STEPS = (
    """
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        practice INTEGER NOT NULL,
        start TEXT NOT NULL,
        started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
    );
    CREATE TABLE entries (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        kind TEXT NOT NULL,
        source TEXT NOT NULL,
        actions TEXT NOT NULL,
        effects TEXT NOT NULL,
        story TEXT NOT NULL,
        written TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        PRIMARY KEY (match, revision)
    );
    """,
    # `seated` counts up each time a match is started or reopened, since a Pi's clock is no guide to what came last.
    """
    ALTER TABLE matches ADD COLUMN seated INTEGER NOT NULL DEFAULT 0;
    UPDATE matches SET seated = id;
    CREATE INDEX seating ON matches (practice, seated, game, started);
    CREATE TABLE snapshots (
        match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        state TEXT NOT NULL
    );
    """,
    # Older entries keep NULL in both. `amendment` holds the steps that an entry of the kind "amend" rewrote.
    """
    ALTER TABLE entries ADD COLUMN events TEXT;
    ALTER TABLE entries ADD COLUMN amendment TEXT;
    """,
)
