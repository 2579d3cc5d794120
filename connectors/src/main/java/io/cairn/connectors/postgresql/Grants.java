package io.cairn.connectors.postgresql;

import io.cairn.connectors.jdbc.Queries;
import io.cairn.connectors.spi.AccessGap;
import io.cairn.connectors.spi.Scope;
import io.cairn.core.schema.ContainerKind;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Finds what a login lacks for a deep crawl of the database that it is connected to. */
final class Grants {
    private static final String UNREADABLE = """
            select nspname, quote_ident(nspname), quote_ident(current_user), has_schema_privilege(n.oid, 'usage'),
                   c.relname, has_table_privilege(c.oid, 'select')
            from pg_class c join pg_namespace n on n.oid = c.relnamespace
            where c.relkind in ('r', 'p', 'f', 'v', 'm') and not c.relispartition and c.relname !~ '^pg_stat_statements' and %s
            order by nspname
            """.formatted(Relations.IN_USER_SCHEMA);

    private record Schema(String quoted, String login, boolean usable) {}

    private Grants() {}

    /** One gap for each schema that has tables in scope whose rows are closed to the login. */
    static List<AccessGap> missingForRows(Queries queries, String database, Scope scope) throws SQLException {
        Map<Schema, Integer> closed = new LinkedHashMap<>();
        AtomicBoolean anyOpen = new AtomicBoolean();
        queries.forEach(UNREADABLE, row -> {
            if (scope.schemas().matches(row.getString(1)) && scope.includesDataset(row.getString(5))) {
                if (row.getBoolean(4) && row.getBoolean(6)) {
                    anyOpen.set(true);
                } else {
                    closed.merge(new Schema(row.getString(2), row.getString(3), row.getBoolean(4)), 1, Integer::sum);
                }
            }
        });
        List<AccessGap> gaps = new ArrayList<>();
        closed.forEach((schema, count) -> gaps.add(new AccessGap(
                AccessGap.Need.ROWS,
                !anyOpen.get(),
                "Tables and views in " + database + "." + schema.quoted() + " that cannot be read: " + count + ".",
                (schema.usable() ? "" : "GRANT USAGE ON SCHEMA " + schema.quoted() + " TO " + schema.login() + "; ")
                        + "GRANT SELECT ON ALL TABLES IN SCHEMA " + schema.quoted() + " TO " + schema.login() + ";")));
        return gaps;
    }

    /** The databases of the server that the scope includes, each with whether the login may connect to it. */
    static Map<String, Boolean> databases(Queries queries, Scope scope) throws SQLException {
        Map<String, Boolean> open = new TreeMap<>();
        queries.forEach(
                "select datname, has_database_privilege(oid, 'connect') from pg_database where datallowconn and not datistemplate",
                row -> open.put(row.getString(1), row.getBoolean(2)));
        open.keySet().removeIf(name -> !scope.includes(ContainerKind.DATABASE, name));
        return open;
    }
}
