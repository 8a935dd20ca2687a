-- A bank of format version 1. It must open in every later release, so never edit it.
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO _sqlite_migrations VALUES (1, 'mcq-studio', 'version_1', '2027-01-03 04:18:27.073682+00:00');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE TABLE courses (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE,
    binned INTEGER NOT NULL DEFAULT 0
);
INSERT INTO courses VALUES (1, 'Anatomy', 0);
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
INSERT INTO documents VALUES (1, 1, 'notes.md', 'en', 3, '[]', 'c7615979778248c1ca5b363bdce3fb9dd718f13049445a3bf439ed21e15c6ab3', NULL, '{"name": "notes.md", "language": "en", "pages": [{"page": 1, "text": "Heart\nThe heart pumps blood through the body."}, {"page": 2, "text": "Lungs\nThe lungs take up oxygen from the air."}, {"page": 3, "text": "Liver\nThe liver makes bile."}], "warnings": [], "page_count": 3, "sections": [{"title": "Heart", "level": 1, "first_page": 1, "last_page": 1, "role": "content"}, {"title": "Lungs", "level": 1, "first_page": 2, "last_page": 2, "role": "content"}, {"title": "Liver", "level": 1, "first_page": 3, "last_page": 3, "role": "content"}], "blocks": [{"text": "Heart", "page": 1, "kind": "heading", "level": 1, "section": 0, "emphasis": []}, {"text": "The heart pumps blood through the body.", "page": 1, "kind": "paragraph", "level": 0, "section": 0, "emphasis": []}, {"text": "Lungs", "page": 2, "kind": "heading", "level": 1, "section": 1, "emphasis": []}, {"text": "The lungs take up oxygen from the air.", "page": 2, "kind": "paragraph", "level": 0, "section": 1, "emphasis": []}, {"text": "Liver", "page": 3, "kind": "heading", "level": 1, "section": 2, "emphasis": []}, {"text": "The liver makes bile.", "page": 3, "kind": "paragraph", "level": 0, "section": 2, "emphasis": []}]}');
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
    document_ids TEXT NOT NULL,
    request TEXT NOT NULL,
    outcome TEXT NOT NULL DEFAULT 'interrupted',
    notices TEXT NOT NULL DEFAULT '[]',
    error TEXT NOT NULL DEFAULT ''
);
INSERT INTO runs VALUES (1, 1, '[1]', '{"count": 5, "model": "none", "language": "", "pages": "", "sections": [["notes.md", 0]], "topic": "", "keywords": [], "level": "", "strategy": "staged", "examples": 3, "temperature": null, "top_p": 0.95, "seed": 0}', 'interrupted', '[]', '');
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
INSERT INTO questions VALUES (1, 1, 1, 2, 'accepted', 0, 'Which organ pumps blood?', 'notes.md', 'Heart', 1, '', '', '', '["final"]', '[]');
INSERT INTO questions VALUES (2, 1, NULL, 1, 'draft', 0, 'Który narząd wytwarza żółć?', '', '', NULL, '', '', '', '[]', '[]');
INSERT INTO questions VALUES (3, 1, NULL, 1, 'rejected', 0, 'کدام اندام اکسیژن می‌گیرد؟', '', '', NULL, '', '', '', '[]', '[]');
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
INSERT INTO versions VALUES (1, 1, 'add', 1.79894990729091644289e+09, 0, '{"stem": "What pumps blood?", "options": ["Heart", "Liver", "Lung", "Kidney"], "correct": 0, "source": {"file": "notes.md", "page": 1, "quote": "The heart pumps blood through the body.", "section": "Heart"}, "tags": ["final"], "language": "en", "spares": ["Spleen"], "origin": {"model": "none", "strategy": "staged", "writer": "rules", "seed": 0}, "flags": []}');
INSERT INTO versions VALUES (1, 2, 'edit', 1.79894990733257961268e+09, 1, '{"stem": "Which organ pumps blood?", "options": ["Heart", "Liver", "Lung", "Kidney"], "correct": 0, "source": {"file": "notes.md", "page": 1, "quote": "The heart pumps blood through the body.", "section": "Heart"}, "tags": ["final"], "language": "en", "spares": ["Spleen"], "origin": {"model": "none", "strategy": "staged", "writer": "rules", "seed": 0}, "flags": []}');
INSERT INTO versions VALUES (2, 1, 'add', 1.79894990736199927331e+09, 0, '{"stem": "Który narząd wytwarza żółć?", "options": ["Wątroba", "Serce", "Płuco"], "correct": 0, "language": "pl", "flags": []}');
INSERT INTO versions VALUES (3, 1, 'add', 1.79894990738622021679e+09, 0, '{"stem": "کدام اندام اکسیژن می‌گیرد؟", "options": ["شش", "قلب", "کبد"], "correct": 0, "language": "fa", "flags": []}');
CREATE VIRTUAL TABLE question_words USING fts5 (words, stems, tokenize = 'ascii');
INSERT INTO question_words (rowid, words, stems) VALUES (1, 'which organ pumps blood heart liver lung kidney final the through body', 'enwhich enorgan enpump enblood enheart enliver enlung enkidney enfinal enthe enthrough enbodi');
INSERT INTO question_words (rowid, words, stems) VALUES (2, 'ktory narzad wytwarza zolc watroba serce pluco', 'plktor plnarzad plwytwarz plzolc plwatrob plserc plpluc');
INSERT INTO question_words (rowid, words, stems) VALUES (3, 'کدام اندام اکسیژن میگیرد شش قلب کبد می گیرد', 'faکدام faاند faاکسیژن faمیگیرد faشش faقلب faکبد faمی faگیرد');
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
    action TEXT NOT NULL,
    earlier TEXT NOT NULL
);
INSERT INTO steps VALUES (1, 1, 'edit', '[[1, 1, "draft", false]]');
INSERT INTO steps VALUES (2, 1, 'accepted', '[[1, 2, "draft", false]]');
CREATE TABLE exams (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    course_id INTEGER NOT NULL REFERENCES courses ON DELETE CASCADE,
    name TEXT NOT NULL
);
INSERT INTO exams VALUES (1, 1, 'Final');
CREATE TABLE exam_questions (
    exam_id INTEGER NOT NULL REFERENCES exams ON DELETE CASCADE,
    question_id INTEGER NOT NULL REFERENCES questions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    PRIMARY KEY (question_id, exam_id)
);
INSERT INTO exam_questions VALUES (1, 1, 0);
CREATE INDEX exam_questions_in_order ON exam_questions (exam_id, position);
