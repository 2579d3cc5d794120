package io.cairn.lineage.batch;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.SqlSession;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** One line of input. Reading never throws: a bad line keeps its id, if it got that far, and has an error. */
final class Request {
    private @Nullable String id;
    private boolean idIsText;
    private @Nullable String dialect;
    private @Nullable String sql;
    private @Nullable String database;
    private @Nullable String schema;
    private @Nullable String schemasJson;
    private @Nullable String error;

    private Request() {}

    static Request read(Lines.Line line, JsonFactory json) {
        Request request = new Request();
        try (JsonParser parser = json.createParser(ObjectReadContext.empty(), line.text())) {
            request.readObject(parser, line.text());
        } catch (JacksonException malformed) {
            request.error = "The line is not valid JSON. Write one object on each line";
        }
        if (line.truncated()) {
            request.error = "The line is longer than " + Lines.MAX_LENGTH + " characters. Split the script";
        }
        return request;
    }

    /** The id's text. If it is not a string, this is its JSON. */
    @Nullable
    String id() {
        return id;
    }

    boolean idIsText() {
        return idIsText;
    }

    /** Throws {@link CairnException} if the request is bad. */
    String sql() {
        if (error != null || sql == null) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, error != null ? error : "The line has no \"sql\". Add it as a string");
        }
        return sql;
    }

    Settings settings() {
        return new Settings(dialect == null ? Dialect.ANSI : Dialect.parse(dialect), database, schema, schemasJson);
    }

    /** All that an answer depends on besides the SQL. */
    record Settings(
            Dialect dialect,
            @Nullable String database,
            @Nullable String schema,
            @Nullable String schemasJson) {
        SqlSession openSession(SqlAnalyzer analyzer, Schemas schemas) {
            // MySQL's databases are what the others call schemas.
            Defaults defaults = dialect == Dialect.MYSQL && schema == null
                    ? Defaults.of(null, database)
                    : Defaults.of(database, schema);
            return analyzer.openSession(
                    dialect, defaults, schemasJson == null ? SchemaProvider.NONE : schemas.of(schemasJson));
        }

        long length() {
            return Stream.of(database, schema, schemasJson)
                    .filter(Objects::nonNull)
                    .mapToLong(String::length)
                    .sum();
        }
    }

    private void readObject(JsonParser parser, String line) {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            error = "The line is not a JSON object. Write one object on each line";
            return;
        }
        for (String key = parser.nextName(); key != null; key = parser.nextName()) {
            JsonToken value = parser.nextToken();
            switch (key) {
                case "id" -> {
                    id = value.isScalarValue() ? parser.getString() : null;
                    idIsText = value == JsonToken.VALUE_STRING;
                }
                case "dialect" -> dialect = string(parser, key);
                case "sql" -> sql = string(parser, key);
                case "default_database" -> database = name(parser, key);
                case "default_schema" -> schema = name(parser, key);
                case "schemas" -> readSchemas(parser, line);
                default -> {}
            }
            parser.skipChildren();
        }
        if (parser.nextToken() != null) {
            error = "The line holds more than one JSON value. Write one object on each line";
        }
    }

    private void readSchemas(JsonParser parser, String line) {
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            int start = (int) parser.currentTokenLocation().getCharOffset();
            parser.skipChildren();
            schemasJson = line.substring(start, (int) parser.currentLocation().getCharOffset());
        } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            error = Schemas.malformed().getMessage();
        }
    }

    private @Nullable String name(JsonParser parser, String key) {
        String name = string(parser, key);
        return name == null || name.isEmpty() ? null : name;
    }

    private @Nullable String string(JsonParser parser, String key) {
        if (parser.hasToken(JsonToken.VALUE_STRING)) {
            return parser.getString();
        }
        if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            error = "\"" + key + "\" must be a string";
        }
        return null;
    }
}
