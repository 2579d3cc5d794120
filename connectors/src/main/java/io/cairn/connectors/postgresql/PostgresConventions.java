package io.cairn.connectors.postgresql;

import io.cairn.connectors.history.QueryConventions;
import io.cairn.connectors.jdbc.Queries;
import io.cairn.core.NameCase;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** How PostgreSQL reads the names in a query, with the search paths that are set for roles and databases. */
final class PostgresConventions implements QueryConventions {
    private static final String SEARCH_PATHS = """
            select coalesce(d.datname, ''), coalesce(r.rolname, ''), substr(setting, length('search_path=') + 1)
            from pg_db_role_setting s
            cross join unnest(s.setconfig) setting
            left join pg_database d on d.oid = s.setdatabase
            left join pg_roles r on r.oid = s.setrole
            where setting like 'search\\_path=%'
            """;
    private static final Pattern SCHEMA = Pattern.compile("\"((?:[^\"]|\"\")*+)\"|[^,\\s]+");

    /** By database and role, of which an empty one means any. */
    private final Map<List<String>, List<String>> searchPaths = new HashMap<>();

    /** Without the right to see the settings, every connection is taken to have the usual search path. */
    static PostgresConventions read(Queries queries, Endpoint endpoint) throws SQLException {
        PostgresConventions conventions = new PostgresConventions();
        try {
            Transactions.begin(queries, endpoint);
            queries.forEach(
                    SEARCH_PATHS,
                    row -> conventions.searchPaths.put(
                            List.of(row.getString(1), row.getString(2)), schemas(row.getString(3))));
        } catch (SQLException e) {
            if (!Failures.isRefusal(e)) {
                throw e;
            }
        }
        queries.rollback();
        return conventions;
    }

    private static List<String> schemas(String setting) {
        return SCHEMA.matcher(setting)
                .results()
                .map(name -> name.group(1) == null
                        ? NameCase.LOWER.fold(name.group(), false)
                        : name.group(1).replace("\"\"", "\""))
                .toList();
    }

    @Override
    public List<String> searchPath(String database, String user) {
        return Stream.of(List.of(database, user), List.of("", user), List.of(database, ""), List.of("", ""))
                .filter(searchPaths::containsKey)
                .findFirst()
                .map(searchPaths::get)
                .orElse(List.of(USER_SCHEMA, "public"));
    }

    @Override
    public boolean isSystemTable(List<String> path) {
        return QueryConventions.super.isSystemTable(path)
                || path.subList(Math.max(0, path.size() - 2), path.size()).stream()
                        .anyMatch(name -> name.startsWith("pg_"));
    }

    @Override
    public boolean crossesDatabases() {
        return false;
    }

    @Override
    public boolean failureAbortsTransaction() {
        return true;
    }
}
