package io.cairn.lineage.batch;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.lineage.Defaults;
import io.cairn.lineage.Dialect;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.SqlAnalyzer;
import io.cairn.lineage.StatementLineage;
import io.cairn.lineage.TableName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
    private final Map<TableName, List<String>> schemas = new LinkedHashMap<>();
    private @Nullable String error;

    private Request() {}

    static Request read(Lines.Line line, JsonFactory json) {
        Request request = new Request();
        try (JsonParser parser = json.createParser(ObjectReadContext.empty(), line.text())) {
            request.readObject(parser);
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
    List<StatementLineage> analyze(SqlAnalyzer analyzer) {
        if (error != null || sql == null) {
            throw new CairnException(
                    ErrorCode.INVALID_ARGUMENT, error != null ? error : "The line has no \"sql\". Add it as a string");
        }
        Dialect chosen = dialect == null ? Dialect.ANSI : Dialect.parse(dialect);
        // MySQL's databases are what the others call schemas.
        Defaults defaults =
                chosen == Dialect.MYSQL && schema == null ? Defaults.of(null, database) : Defaults.of(database, schema);
        SchemaProvider provider = schemas.isEmpty() ? SchemaProvider.NONE : SchemaProvider.of(schemas);
        return analyzer.openSession(chosen, defaults, provider).analyze(sql);
    }

    private void readObject(JsonParser parser) {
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
                case "schemas" -> readSchemas(parser);
                default -> {}
            }
            parser.skipChildren();
        }
        if (parser.nextToken() != null) {
            error = "The line holds more than one JSON value. Write one object on each line";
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

    private void readSchemas(JsonParser parser) {
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            rejectSchemasUnlessNull(parser);
            return;
        }
        for (String table = parser.nextName(); table != null; table = parser.nextName()) {
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                rejectSchemasUnlessNull(parser);
                continue;
            }
            List<String> columns = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (parser.hasToken(JsonToken.VALUE_STRING)) {
                    columns.add(parser.getString());
                } else {
                    rejectSchemasUnlessNull(parser);
                }
            }
            if (!columns.isEmpty()) {
                schemas.put(TableName.of(table.split("\\.", -1)), columns);
            }
        }
    }

    private void rejectSchemasUnlessNull(JsonParser parser) {
        if (!parser.hasToken(JsonToken.VALUE_NULL)) {
            error = "\"schemas\" must map each table's name to a list of column names";
            parser.skipChildren();
        }
    }
}
