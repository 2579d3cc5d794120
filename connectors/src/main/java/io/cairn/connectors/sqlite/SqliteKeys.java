package io.cairn.connectors.sqlite;

import io.cairn.connectors.jdbc.CaseBlindTables;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.schema.KeyDefinition;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a file's keys. SQLite does not tell their names. */
final class SqliteKeys {
    /** One row for each column of each key. */
    private static final String KEY_COLUMNS = SqliteInventory.READABLE + """
            select t.name as owner, 'PRIMARY' as kind, 0 as number, c.pk as position, c.name as own_column,
                   null as target, null as target_column, 1 as rank
            from readable t, pragma_table_xinfo(t.name) c where c.pk > 0
            union all
            select t.name, 'UNIQUE', i.seq, c.seqno, c.name, null, null, 2
            from readable t, pragma_index_list(t.name) i, pragma_index_info(i.name) c where i.origin = 'u'
            union all
            select t.name, 'FOREIGN', f.id, f.seq, f."from", f."table", f."to", 3
            from readable t, pragma_foreign_key_list(t.name) f
            order by owner, rank, number desc, position
            """;

    private record Identity(String table, KeyDefinition.Kind kind, int number, List<String> target) {}

    private record Part(String column, @Nullable String targetColumn) {}

    private SqliteKeys() {}

    static void read(Queries queries, CaseBlindTables tables) throws SQLException {
        Map<Identity, List<Part>> keys = new LinkedHashMap<>();
        queries.forEach(KEY_COLUMNS, row -> {
            Identity identity = new Identity(
                    row.getString("owner"),
                    KeyDefinition.Kind.valueOf(row.getString("kind")),
                    row.getInt("number"),
                    Stream.ofNullable(row.getString("target")).toList());
            keys.computeIfAbsent(identity, key -> new ArrayList<>())
                    .add(new Part(row.getString("own_column"), row.getString("target_column")));
        });
        keys.forEach((identity, parts) -> tables.addKey(
                identity.table(),
                new KeyDefinition(
                        identity.kind(),
                        null,
                        parts.stream().map(Part::column).toList(),
                        identity.target(),
                        parts.stream()
                                .map(Part::targetColumn)
                                .filter(Objects::nonNull)
                                .toList())));
    }
}
