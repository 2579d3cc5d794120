package io.cairn.lineage.batch;

import io.cairn.core.CairnException;
import io.cairn.core.ErrorCode;
import io.cairn.lineage.SchemaProvider;
import io.cairn.lineage.TableName;
import io.cairn.lineage.session.BoundedCache;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Turns the {@code schemas} of requests into providers. A log repeats them, so they are kept by their text. */
final class Schemas {
    private static final int BYTES_PER_CHARACTER = 12;
    private static final int BYTES_PER_ENTRY = 512;

    private final JsonFactory json;
    private final BoundedCache<String, SchemaProvider> providers;

    Schemas(JsonFactory json, long cacheBytes) {
        this.json = json;
        this.providers = new BoundedCache<>(cacheBytes);
    }

    static CairnException malformed() {
        return new CairnException(
                ErrorCode.INVALID_ARGUMENT, "\"schemas\" must map each table's name to a list of column names");
    }

    /** The provider for the text of a JSON object. */
    SchemaProvider of(String object) {
        SchemaProvider provider = providers.get(object);
        if (provider == null) {
            provider = SchemaProvider.of(read(object));
            providers.put(object, provider, BYTES_PER_ENTRY + (long) BYTES_PER_CHARACTER * object.length());
        }
        return provider;
    }

    private Map<TableName, List<String>> read(String object) {
        Map<TableName, List<String>> tables = new LinkedHashMap<>();
        try (JsonParser parser = json.createParser(ObjectReadContext.empty(), object)) {
            parser.nextToken();
            for (String table = parser.nextName(); table != null; table = parser.nextName()) {
                List<String> columns = parser.nextToken() == JsonToken.VALUE_NULL ? List.of() : columns(parser);
                if (!columns.isEmpty()) {
                    tables.put(TableName.of(table.split("\\.", -1)), columns);
                }
            }
        }
        return tables;
    }

    private static List<String> columns(JsonParser parser) {
        List<String> columns = new ArrayList<>();
        boolean isList = parser.hasToken(JsonToken.START_ARRAY);
        while (isList && parser.nextToken() == JsonToken.VALUE_STRING) {
            columns.add(parser.getString());
        }
        if (!parser.hasToken(JsonToken.END_ARRAY)) {
            throw malformed();
        }
        return columns;
    }
}
