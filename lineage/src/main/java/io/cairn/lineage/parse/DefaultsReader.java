package io.cairn.lineage.parse;

import io.cairn.lineage.Dialect;
import io.cairn.lineage.text.Cursor;
import io.cairn.lineage.text.Feature;
import io.cairn.lineage.text.Problem;
import io.cairn.lineage.text.Token;
import io.cairn.lineage.text.Unreadable;
import io.cairn.lineage.text.Words;
import io.cairn.lineage.tree.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads the statements that change where tables are looked for. */
final class DefaultsReader {
    private static final Set<String> NOT_PLACES = Words.of("ROLE WAREHOUSE SECONDARY");
    private static final Set<String> SCOPES = Words.of("SESSION LOCAL");
    private static final Set<String> SCHEMA_SETTINGS = Words.of("SEARCH_PATH SCHEMA");
    private static final Set<String> SCHEMA_WORDS = Words.of("SCHEMA NAMESPACE");

    private DefaultsReader() {}

    /** Empty for a USE, SET or RESET of something else. */
    static Optional<Action> read(Cursor cursor) {
        if (cursor.accept("USE") || (cursor.at("SET", "CATALOG") && cursor.accept("SET"))) {
            return cursor.atAny(NOT_PLACES) && cursor.remaining() > 1 ? Optional.empty() : Optional.of(use(cursor));
        }
        boolean resets = cursor.next().is("RESET");
        cursor.skipAll(SCOPES);
        if (!cursor.acceptAny(SCHEMA_SETTINGS) && !(resets && cursor.at("ALL"))) {
            return Optional.empty();
        }
        if (!cursor.accept("TO")) {
            cursor.accept("=");
        }
        return Optional.of(new Action.Use(null, resets || cursor.at("DEFAULT") ? List.of() : searchPath(cursor)));
    }

    private static Action use(Cursor cursor) {
        boolean namesSchema = cursor.has(Feature.USE_NAMES_SCHEMA);
        if (cursor.remaining() > 1 && !cursor.peek(1).is(".") && !cursor.at("IDENTIFIER")) {
            Token kind = cursor.next();
            namesSchema = kind.isIn(SCHEMA_WORDS) || (namesSchema && !kind.is("CATALOG"));
        }
        List<String> parts = Names.table(cursor).parts();
        if (parts.size() > 1) {
            return new Action.Use(parts.get(0), List.of(parts.get(1)));
        }
        return namesSchema ? new Action.Use(null, parts) : new Action.Use(parts.get(0), null);
    }

    private static List<String> searchPath(Cursor list) {
        List<String> schemas = new ArrayList<>();
        for (Cursor entry : list.split()) {
            if (!entry.peek().isName() && !entry.peek().isString()) {
                throw new Unreadable(Problem.DYNAMIC_SQL);
            }
            String value = entry.name();
            // DuckDB takes the whole path as one string.
            for (String schema : list.dialect() == Dialect.DUCKDB ? value.split(",", -1) : new String[] {value}) {
                if (!schema.isBlank() && !schema.equals("$user") && !schema.equals("pg_temp")) {
                    schemas.add(schema.strip());
                }
            }
        }
        return schemas;
    }
}
