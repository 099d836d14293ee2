-- Each later file is the counterpart of SQLite's migration of the same name, which explains the columns.
-- Text is compared by its bytes (COLLATE "C"), as SQLite does. An index ends with the key that SQLite adds
-- to it unasked, and `rowid` is a column where the store's statements use it.

CREATE TABLE migrations (name TEXT PRIMARY KEY);

-- The functions of SQLite that the store's statements call.

CREATE TYPE list_item AS (value TEXT COLLATE "C");

-- JSON can spell a NUL, as in a model's words, and PostgreSQL would then refuse the whole document.
CREATE FUNCTION readable(document TEXT) RETURNS JSON LANGUAGE sql IMMUTABLE
RETURN replace(document, E'\\u0000', E'\\ufffd')::json;

CREATE FUNCTION json_each(list TEXT) RETURNS SETOF list_item LANGUAGE sql IMMUTABLE ROWS 3
AS $$ SELECT json_array_elements_text(readable(list)) $$;

CREATE FUNCTION json_extract(document TEXT, path TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
RETURN readable(document) #>> string_to_array(translate(substr(path, 3), '[]', '.'), '.');

-- Only ever used as a test.
CREATE FUNCTION instr(whole TEXT, part TEXT) RETURNS BOOLEAN LANGUAGE sql IMMUTABLE
RETURN strpos(whole COLLATE "C", part) > 0;

CREATE FUNCTION max(a BIGINT, b BIGINT) RETURNS BIGINT LANGUAGE sql IMMUTABLE RETURN greatest(a, b);
CREATE FUNCTION min(a BIGINT, b BIGINT) RETURNS BIGINT LANGUAGE sql IMMUTABLE RETURN least(a, b);
CREATE FUNCTION max(a FLOAT, b FLOAT) RETURNS FLOAT LANGUAGE sql IMMUTABLE RETURN greatest(a, b);
CREATE FUNCTION min(a FLOAT, b FLOAT) RETURNS FLOAT LANGUAGE sql IMMUTABLE RETURN least(a, b);

-- The engine's functions of the same names. A test compares them on every character.

CREATE FUNCTION literal(words TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
RETURN replace(replace(normalize(casefold(words COLLATE pg_unicode_fast), NFC), E'\\', ''), '’', '''');

CREATE FUNCTION fold(words TEXT) RETURNS TEXT LANGUAGE sql IMMUTABLE
RETURN replace(replace(translate(normalize(regexp_replace(
    casefold(normalize(words, NFKD) COLLATE pg_unicode_fast), E'([a-zα-ω])[\u0300-\u036f]+', E'\\1', 'g'
), NFC), 'øłđı', 'oldi'), 'æ', 'ae'), 'œ', 'oe');
