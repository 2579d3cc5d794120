package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.schema.DatasetDefinition;
import io.cairn.core.schema.DatasetKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** All the tables and views of a database, without their columns, with partitions gathered under their roots. */
final class Relations {
    static final String IN_USER_SCHEMA = "nspname !~ '^pg_' and nspname <> 'information_schema'";

    private static final String USER_RELATIONS = """
            from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where c.relkind in ('r', 'p', 'f', 'v', 'm') and
            """ + IN_USER_SCHEMA;

    /** Sizes come from the planner's statistics, since pg_relation_size locks the table and visits its files. */
    private static final String RELATIONS = """
            select c.oid, nspname, c.relname, c.relkind, pg_get_userbyid(c.relowner),
                   case when c.relispartition then (select inhparent from pg_inherits where inhrelid = c.oid) end,
                   c.reltuples::int8,
                   (c.relpages::int8 + case when c.reltoastrelid <> 0 and c.reltuples > 0
                       then (select relpages from pg_class where oid = c.reltoastrelid) else 0 end)
                       * current_setting('block_size')::int8
            """ + USER_RELATIONS + " order by nspname, c.relname";

    private final Map<Long, Relation> byOid = new HashMap<>();
    private final Map<String, List<Relation>> rootsBySchema = new HashMap<>();
    private final Map<Long, List<Relation>> partitionsByRoot = new HashMap<>();

    private Relations(List<Relation> relations) {
        relations.forEach(relation -> byOid.put(relation.oid(), relation));
        for (Relation relation : relations) {
            Relation root = rootOf(relation);
            if (root.oid() == relation.oid()) {
                rootsBySchema
                        .computeIfAbsent(relation.path().get(1), schema -> new ArrayList<>())
                        .add(relation);
            } else {
                partitionsByRoot
                        .computeIfAbsent(root.oid(), oid -> new ArrayList<>())
                        .add(relation);
            }
        }
    }

    static Relations read(Queries queries, String database) throws SQLException {
        return new Relations(queries.list(
                RELATIONS,
                row -> new Relation(
                        row.getLong(1),
                        List.of(database, row.getString(2), row.getString(3)),
                        row.getString(4).charAt(0),
                        row.getString(5),
                        row.getLong(6),
                        row.getLong(7),
                        row.getLong(8))));
    }

    /** Whether the database has a table or view that no extension brought with it. */
    static boolean anyMadeByUsers(Queries queries) throws SQLException {
        String sql = "select " + USER_RELATIONS + """
                 and not exists (
                    select from pg_depend where classid = 'pg_class'::regclass and objid = c.oid and deptype = 'e')
                limit 1
                """;
        return !queries.list(sql, row -> true).isEmpty();
    }

    /** In order of name, without partitions. */
    List<Relation> inSchema(String schema) {
        return rootsBySchema.getOrDefault(schema, List.of());
    }

    /** The relation itself or, for a partition, the table that it is folded into. Empty for a system table. */
    Optional<Relation> root(long oid) {
        return Optional.ofNullable(byOid.get(oid)).map(this::rootOf);
    }

    private Relation rootOf(Relation relation) {
        Relation parent = byOid.get(relation.parent());
        return parent == null ? relation : rootOf(parent);
    }

    /** A partitioned table's size is the sum over those of its leaves that have been analysed. */
    void addPartitionsAndSize(Relation relation, DatasetDefinition.Builder dataset) {
        List<Relation> partitions = partitionsByRoot.getOrDefault(relation.oid(), List.of());
        partitions.forEach(partition -> dataset.partition(partition.path()));
        long rows = 0;
        long bytes = 0;
        for (Relation part : relation.isPartitioned() ? partitions : List.of(relation)) {
            if (part.rows() < 0 || part.isPartitioned() || part.datasetKind() == DatasetKind.VIEW) {
                continue;
            }
            rows += part.rows();
            dataset.estimatedRows(rows);
            if (part.hasStorage()) {
                bytes += part.bytes();
                dataset.estimatedBytes(bytes);
            }
        }
    }
}
