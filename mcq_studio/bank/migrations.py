"""The bank's tables. Each migration makes a new format version; never change one that has been released."""

from sqlite_utils import Database, Migrations

migrations = Migrations("mcq-studio")


@migrations()
def version_1(db: Database) -> None:
    # AUTOINCREMENT never gives an id twice, so an old tab cannot mistake a new row for the one it knew.
    db.executescript("""
        CREATE TABLE courses (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE,
            binned INTEGER NOT NULL DEFAULT 0
        );
        CREATE TABLE documents (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
            name TEXT NOT NULL,
            language TEXT NOT NULL,
            pages INTEGER NOT NULL,
            warnings TEXT NOT NULL,
            digest TEXT NOT NULL,
            original TEXT,
            document TEXT NOT NULL,
            UNIQUE (course_id, name)
        );
        CREATE TABLE runs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
            document_ids TEXT NOT NULL,
            request TEXT NOT NULL,
            outcome TEXT NOT NULL DEFAULT 'interrupted',
            notices TEXT NOT NULL DEFAULT '[]',
            error TEXT NOT NULL DEFAULT ''
        );

        -- A question is a pointer to one of its versions, and a copy of what lists and filters need.
        CREATE TABLE questions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
            run_id INTEGER REFERENCES runs ON DELETE SET NULL,
            revision INTEGER NOT NULL,
            state TEXT NOT NULL CHECK (state IN ('draft', 'accepted', 'rejected')),
            binned INTEGER NOT NULL DEFAULT 0,
            stem TEXT NOT NULL,
            document TEXT NOT NULL,
            section TEXT NOT NULL,
            page INTEGER,
            level TEXT NOT NULL,
            question_type TEXT NOT NULL,
            subject TEXT NOT NULL,
            tags TEXT NOT NULL,
            flags TEXT NOT NULL
        );
        CREATE INDEX questions_by_course ON questions (course_id);
        CREATE INDEX questions_by_run ON questions (run_id);
        CREATE TABLE versions (
            question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            action TEXT NOT NULL,
            saved_at REAL NOT NULL,
            edited INTEGER NOT NULL,
            question TEXT NOT NULL,
            PRIMARY KEY (question_id, revision)
        );
        -- Text is folded and split before it gets here; 'ascii' leaves all other letters alone.
        CREATE VIRTUAL TABLE question_words USING fts5 (words, stems, tokenize = 'ascii');

        -- What undo goes back to.
        CREATE TABLE steps (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
            action TEXT NOT NULL,
            earlier TEXT NOT NULL
        );

        CREATE TABLE exams (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
            name TEXT NOT NULL
        );
        CREATE TABLE exam_questions (
            exam_id INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
            question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
            position INTEGER NOT NULL,
            PRIMARY KEY (question_id, exam_id)
        );
        CREATE INDEX exam_questions_in_order ON exam_questions (exam_id, position);
    """)


def format_version(db: Database) -> int:
    """0 for a database that is no bank."""
    return len(migrations.applied(db))


FORMAT_VERSION = 1
